"""What a model is sent: a branch, repaired and fitted to its window."""
