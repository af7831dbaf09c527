"""Reads and changes a notebook where its truth is: in its file, or in the document that collaborators share."""
