"""SQLite and PostgreSQL: opening each, and running transactions on it."""
