"""Turns routes and their types into OpenAPI. Loaded only when the schema is asked for."""
