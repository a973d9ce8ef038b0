"""A client for the FaceUp API."""
