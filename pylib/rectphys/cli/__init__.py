"""The `rectphys` command line."""
