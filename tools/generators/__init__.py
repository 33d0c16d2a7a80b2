"""One module for each language that `generate.py` writes. Each has `REGIONS`, by name."""
