from faceup_engine.board import Board

__all__ = ["Board"]
