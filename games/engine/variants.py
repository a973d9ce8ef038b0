from faceup_engine.variants import GAMES

__all__ = ["GAMES"]
