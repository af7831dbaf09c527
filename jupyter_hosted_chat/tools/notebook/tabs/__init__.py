"""Keeps browser tabs that have a notebook open, without collaboration, in step with its file."""
