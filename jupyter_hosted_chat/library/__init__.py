"""Features beside the engine, each with its own small service."""
