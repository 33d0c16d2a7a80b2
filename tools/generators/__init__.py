"""What `generate.py` writes. The modules for each language have `REGIONS`, by name."""
