"""Knowledge: the files attached to a conversation, kept indexed, and their passages that bear on a question."""
