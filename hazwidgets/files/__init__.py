"""Reading and writing: saves, stat blocks and tables."""
