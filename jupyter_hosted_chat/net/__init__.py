"""The guarded HTTP client, and the rules on addresses."""
