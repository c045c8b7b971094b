"""Ships from stat blocks."""
