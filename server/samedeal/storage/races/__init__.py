"""Queries on rooms, seats, runs and deals."""
