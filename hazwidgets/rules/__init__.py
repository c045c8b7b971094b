"""The rules of play. Nothing here knows about widgets or files."""
