"""The rooms that have someone on this process, between one reading from SQL and the next."""
