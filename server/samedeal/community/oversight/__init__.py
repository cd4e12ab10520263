"""Reports and suspicions, and the moderators who see to them."""
