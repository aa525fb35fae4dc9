"""Where runs last: SQLite is the truth, and memory only a cache."""
