"""The faceup command, the reference bot, and checks that need no server."""

from faceup_lab.audit import Audit, Fault

__all__ = ["Audit", "Fault"]
