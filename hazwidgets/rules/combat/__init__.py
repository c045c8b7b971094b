"""Checks, flight, gunnery and damage."""
