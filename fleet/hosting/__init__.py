"""What a host needs: the server, workers, backups and rate limits."""
