"""Pages and pictures to print or pass on, each one file that needs no network."""
