"""Share links: their snapshots, and the pages that show them."""
