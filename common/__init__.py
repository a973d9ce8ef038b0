"""Plumbing that every app uses, and that knows nothing of cards or players."""
