"""One game, under Gymnasium's interface. docs/bots/gymnasium.md is its contract."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from faceup_engine.board import Board
from faceup_engine.cards import DECK
from faceup_engine.dealing import clean_seed, deal
from faceup_engine.layouts import parse_layout
from faceup_engine.notation import BadNotation, Move, parse_move
from faceup_engine.public import as_game
from faceup_engine.rules import legal_moves, play
from faceup_engine.views import view
from faceup_gym.drawing import as_text
from faceup_gym.encoding import HIGHEST_CODE, Array, encoding_of
from faceup_gym.picture import as_picture

Info = dict[str, Any]

# A reset with no seed avoids the first million, on which a learner can then be judged.
_TRAINING_SEEDS = (1_000_001, 2**31)


class SolitaireEnv(Env[Array, SupportsIndex]):
    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}

    def __init__(self, game: str, render_mode: str | None = None) -> None:
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise ValueError(f"render_mode is None or one of {modes}, not {render_mode!r}")
        self.game, self.render_mode = as_game(game), render_mode
        self.deal_seed: str | None = None
        self._encoding = encoding_of(self.game)
        self.observation_space = spaces.Box(0, HIGHEST_CODE, self._encoding.shape, np.int8)
        self.action_space = spaces.Discrete(len(self._encoding.moves))
        self._board: Board | None = None
        self._legal: list[Move] = []
        self._home = 0

    @property
    def board(self) -> Board:
        """As a player sees it."""
        return view(self.game, self._dealt())

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.deal_seed, board = self._choose_deal(seed, options or {})
        return self._show(board, was_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        board, home, move = self._dealt(), self._home, self._encoding.move_of(action)
        if is_legal := move in self._legal:
            board, _ = play(self.game, board, move)
        observation, info = self._show(board, was_illegal=not is_legal)
        return observation, float(self._home - home), not self._legal, False, info

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return as_picture(self._encoding.observation(self._dealt()))
        if self.render_mode == "human":
            print(as_text(self.game, self.board), end="\n\n")
        return as_text(self.game, self.board) if self.render_mode == "ansi" else None

    def action_of(self, move: str | Move) -> int:
        try:
            return self._encoding.actions[parse_move(str(move))]
        except (BadNotation, KeyError):
            raise ValueError(
                f"{self.game.name} has no such move as {move}. One looks like 7H-2 or AS-F"
            ) from None

    def move_of(self, action: SupportsIndex) -> str:
        return str(self._encoding.move_of(action))

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]`, under the name and type that maskable learners expect."""
        return self._encoding.mask(self._legal).astype(bool)

    def _dealt(self) -> Board:
        if self._board is None:
            raise ResetNeeded("No cards are dealt until reset() is called")
        return self._board

    def _choose_deal(self, seed: int | None, options: Info) -> tuple[str | None, Board]:
        if len(options) > 1 or not options.keys() <= {"seed", "layout"}:
            raise ValueError(f"options holds 'seed' or 'layout', not {list(options)}")
        if "layout" in options:
            return None, parse_layout(self.game, options["layout"])
        chosen = options.get("seed", seed)
        name = clean_seed(
            int(self.np_random.integers(*_TRAINING_SEEDS)) if chosen is None else chosen
        )
        return name, deal(self.game, name)

    def _show(self, board: Board, was_illegal: bool) -> tuple[Array, Info]:
        self._board, self._home = board, sum(board.foundations)
        self._legal = legal_moves(self.game, board)
        if self.render_mode == "human":
            self.render()
        return self._encoding.observation(board), {
            "action_mask": self._encoding.mask(self._legal),
            "cards_home": self._home,
            "won": self._home == len(DECK),
            "illegal": was_illegal,
        }
