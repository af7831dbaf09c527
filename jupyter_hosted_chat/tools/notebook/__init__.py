"""The tools that build and run a notebook. The server carries them out, so they need no browser."""
