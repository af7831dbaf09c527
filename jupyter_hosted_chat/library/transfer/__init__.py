"""Conversations as files: exports and imports."""
