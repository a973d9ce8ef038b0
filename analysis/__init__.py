"""Hints and reviews: what the solver can say of a game."""
