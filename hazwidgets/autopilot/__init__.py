"""Plays ships as a competent table would, through the same commands as a GM, knowing only what their side can see."""
