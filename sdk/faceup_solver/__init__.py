"""Budgeted search for winning lines. It knows the engine, and nothing of Django."""
