"""Attempts, rooms, standings, the deal pool, dailies and quick match."""
