"""The rules of play: pure functions over immutable positions, on the standard library alone."""
