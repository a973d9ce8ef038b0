"""The SQLite backend, with a fair queue for its write lock."""
