"""A Gymnasium environment for each game. Only the names in `__all__` are public."""

from faceup_sdk.missing import require_extra

require_extra("gym", "gymnasium", "numpy")

from faceup_gym.environment import SolitaireEnv  # noqa: E402
from faceup_gym.policies import policy_bot  # noqa: E402

__all__ = ["SolitaireEnv", "policy_bot"]
