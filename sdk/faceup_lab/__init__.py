"""The faceup command, the built-in bots, and trials and checks that need no server."""

from faceup_lab.audit import Audit
from faceup_lab.checks import Fault
from faceup_lab.registration import register_environments
from faceup_lab.tournament_audit import TournamentAudit

__all__ = ["Audit", "Fault", "TournamentAudit"]

register_environments()
