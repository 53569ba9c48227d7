"""Made-up seasons in progress, played through the same functions as real ones."""
