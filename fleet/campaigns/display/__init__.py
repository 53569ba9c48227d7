"""What a campaign's pages show, gathered before rendering. Nothing here writes."""
