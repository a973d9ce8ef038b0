"""The clock, ids and the error type, which every app uses."""
