"""Rooms from the lobby to the replay. `docs/architecture.md` has the glossary and a room's life."""
