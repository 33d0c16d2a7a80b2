"""What it takes to read the files of earlier releases: a module for each version of a format."""
