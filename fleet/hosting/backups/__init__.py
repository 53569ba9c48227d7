"""Backups: every table and upload in one file, which either database can be restored from."""
