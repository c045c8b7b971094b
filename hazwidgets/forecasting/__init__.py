"""Plays an encounter many times with the live rules, and sums up how it goes."""
