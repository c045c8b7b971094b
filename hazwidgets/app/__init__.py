"""The command line, the server, and the notebooks that it serves."""
