"""`faceup eval`: bots play the same deals offline, and are compared."""
