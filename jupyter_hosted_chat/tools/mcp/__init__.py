"""The configured MCP servers, whatever product each one is."""
