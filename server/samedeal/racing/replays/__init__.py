"""What is made of finished races: replays, records, ghosts and reviews."""
