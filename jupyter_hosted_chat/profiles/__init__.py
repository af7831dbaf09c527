"""Model profiles: a user's own, and those that the server provides."""
