"""Runs code in the kernel of a notebook, and asks it about its variables."""
