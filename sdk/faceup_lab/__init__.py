"""The faceup command, the reference bot, and checks that need no server."""
