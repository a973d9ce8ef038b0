from faceup_engine.cards import RANK, SUIT

__all__ = ["RANK", "SUIT"]
