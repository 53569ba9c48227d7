"""The site. Each app imports only the apps below it; see docs/architecture.md."""
