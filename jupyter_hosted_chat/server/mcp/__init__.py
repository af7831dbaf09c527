"""The notebook tools for outside agents, over MCP. Only `handler.py` is imported at Jupyter's start."""
