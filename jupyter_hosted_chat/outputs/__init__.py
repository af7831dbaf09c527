"""Reads a cell's outputs as text for a model. Nothing in them is run or fetched, and nothing is masked here."""
