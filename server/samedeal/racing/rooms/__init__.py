"""Transactions on rooms. Each locks the room's row, and returns the room as it then is."""
