"""The names that bots written for 0.1.0 import. New ones use faceup_engine."""
