"""What one body sees, meets and touches."""
