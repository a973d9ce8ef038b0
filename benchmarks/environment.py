"""Random legal play in each Gymnasium environment, beside OpenSpiel's Klondike, `solitaire`.

pip install open_spiel
python -m benchmarks.environment

Every step fetches an observation and a mask. Deals and resets are timed too. It exits with 1 if
Klondike is slower than OpenSpiel by `observation_tensor`.
"""

import statistics
import sys
import time
from collections.abc import Callable
from random import Random

import gymnasium
import pyspiel
from open_spiel.python.observation import make_observation

from faceup_engine import GAMES

ROUNDS, ROUND_S = 7, 0.5
EPISODE_LENGTH = 150  # OpenSpiel's limit, so that both deal about as often
USUAL, BUFFERED = "OpenSpiel, observation_tensor", "OpenSpiel, a reused make_observation"

Episode = Callable[[Random], int]


def ours(slug: str) -> Episode:
    env = gymnasium.make(f"faceup_lab:FaceUp/{slug}-v0", max_episode_steps=EPISODE_LENGTH)
    env.reset(seed=1)

    def episode(dice: Random) -> int:
        steps, (_, info) = 0, env.reset()
        while legal := info["action_mask"].nonzero()[0].tolist():
            _, _, _, is_cut_short, info = env.step(dice.choice(legal))
            steps += 1
            if is_cut_short:
                break
        return steps

    return episode


def theirs(is_buffered: bool) -> Episode:
    """Turning a card is a chance node there, and part of the move here, so it is not a step."""
    game = pyspiel.load_game("solitaire")
    buffer = make_observation(game)

    def episode(dice: Random) -> int:
        steps, state = 0, game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(dice.choice(state.legal_actions()))
                continue
            if is_buffered:
                buffer.set_from(state, 0)
            else:
                state.observation_tensor(0)
            state.legal_actions_mask()
            state.apply_action(dice.choice(state.legal_actions()))
            steps += 1
        return steps

    return episode


def rate(episode: Episode, dice: Random) -> float:
    steps, started = 0, time.process_time()
    while (taken := time.process_time() - started) < ROUND_S:
        steps += episode(dice)
    return steps / taken


def main() -> None:
    players = {USUAL: theirs(False), BUFFERED: theirs(True)} | {slug: ours(slug) for slug in GAMES}
    dice = Random(1)
    rounds = [{name: rate(each, dice) for name, each in players.items()} for _ in range(ROUNDS)]

    def ratio(name: str, peer: str) -> float:
        return statistics.median(rates[name] / rates[peer] for rates in rounds)

    for name in players:
        print(f"{name}: {statistics.median(rates[name] for rates in rounds):,.0f} steps a second")
    for peer in (USUAL, BUFFERED):
        print(f"klondike makes {ratio('klondike', peer):.2f} times the steps of {peer}")
    sys.exit(ratio("klondike", USUAL) < 1)


if __name__ == "__main__":
    main()
