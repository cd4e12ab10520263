"""Samedeal: race other people at patience, everyone on the same deal."""
