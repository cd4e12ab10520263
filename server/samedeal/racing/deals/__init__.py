"""Finding deals, and keeping some ready."""
