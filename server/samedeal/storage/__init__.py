"""Tables, every query, and the move journal."""
