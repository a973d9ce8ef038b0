"""Tells Gymnasium of the environments, which `make("faceup_lab:…")` expects an import to do."""

from types import ModuleType

from wrapt import register_post_import_hook

from faceup_engine.variants import GAMES

_MOVE_LIMIT = 1000


def register_environments() -> None:
    """Now, or whenever Gymnasium is imported: no command or server should load it for this."""
    register_post_import_hook(_register, "gymnasium")


def _register(gymnasium: ModuleType) -> None:
    for slug in GAMES:
        gymnasium.register(
            f"FaceUp/{slug}-v0",
            "faceup_gym:SolitaireEnv",
            max_episode_steps=_MOVE_LIMIT,
            # The environment checks the order itself, and each wrapper would slow every step.
            order_enforce=False,
            disable_env_checker=True,
            kwargs={"game": slug},
        )
