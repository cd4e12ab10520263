"""Players, groups, ratings and leaderboards."""
