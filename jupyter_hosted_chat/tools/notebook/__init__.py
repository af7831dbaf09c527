"""The tools that work on the open notebook."""
