"""A turn, from its acceptance to its end. Start at `loop.py`."""
