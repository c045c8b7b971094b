"""Crew actions: one mechanism, and a file for each role."""
