"""The tools that a model may call: a folder for each source, and the catalogue that gathers them."""
