from faceup_engine.rules import IllegalMove, legal_moves, play

__all__ = ["IllegalMove", "legal_moves", "play"]
