"""Queries on players, groups, careers and leaderboards."""
