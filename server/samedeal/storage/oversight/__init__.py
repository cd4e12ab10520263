"""Queries on moderators, cases and the log."""
