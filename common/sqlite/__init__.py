"""The SQLite database backend, with writers that take turns."""
