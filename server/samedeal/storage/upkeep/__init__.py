"""Backups and copies of a whole site."""
