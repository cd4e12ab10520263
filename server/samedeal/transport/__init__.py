"""Sockets, limits and HTTP."""
