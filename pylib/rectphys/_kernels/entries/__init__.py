"""The library's C functions, one for each job. Lengths are in grid steps."""
