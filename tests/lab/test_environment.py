import subprocess
import sys
import warnings
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from faceup_engine import DECK, GAMES, BadLayout, deal, legal_moves, play, view
from faceup_engine.views import face_down_cards, with_face_down
from faceup_gym import SolitaireEnv, policy_bot
from faceup_gym.encoding import encoding_of
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite
from tests.support.deals import best_line, first_seed
from tests.support.relatives import HIDDEN
from tests.support.tools import ROOT

EVERY_GAME = pytest.mark.parametrize("slug", GAMES)


def make(slug, **options):
    return gymnasium.make(f"faceup_lab:FaceUp/{slug}-v0", **options)


def piles_in(observation):
    names = ["--", *DECK, "??"]
    return [[names[code] for code in np.trim_zeros(row, "b")] for row in observation]


def piles_on(game, board):
    """As docs/bots/gymnasium.md lists them."""
    home = [
        [board.foundation_card(suit, -depth) for depth in reversed(range(height))]
        for suit, height in enumerate(board.foundations)
    ]
    cells = " ".join(card or "--" for card in board.cells).rstrip("- ").split()
    others = [board.stock, board.waste] * bool(game.draw_count) + [board.reserve] * game.has_reserve
    return [list(pile) for pile in (*board.tableau, *home, *others, *[cells] * bool(game.cells))]


@EVERY_GAME
def test_it_passes_gymnasiums_checks_without_a_warning(slug):
    with warnings.catch_warnings(action="error"):
        check_env(make(slug).unwrapped)


@EVERY_GAME
def test_the_observation_is_the_view_and_the_mask_its_legal_moves(slug):
    game, env, dice = GAMES[slug], make(slug), Random(slug)
    for seed in range(4):
        board, (observation, info) = deal(game, seed), env.reset(seed=seed)
        for _ in range(80):
            assert observation in env.observation_space
            assert piles_in(observation) == piles_on(game, view(game, board))
            offered = map(env.unwrapped.move_of, info["action_mask"].nonzero()[0])
            legal = legal_moves(game, board)
            assert sorted(offered) == sorted(map(str, legal))
            if not legal:
                break
            board, _ = play(game, board, move := dice.choice(legal))
            observation, _, is_over, _, info = env.step(env.unwrapped.action_of(move))
            assert is_over == (not legal_moves(game, board))


@pytest.mark.parametrize("game", HIDDEN.values(), ids=HIDDEN)
def test_hidden_cards_change_nothing_that_is_given_out(game):
    def given(board):
        env = make(game.slug, render_mode="ansi")
        observation, info = env.reset(options={"layout": board.to_text()})
        return observation.tolist(), repr(info), env.render(), env.unwrapped.board

    board = deal(game, 1)
    assert given(board) == given(with_face_down(board, reversed(face_down_cards(board))))


@EVERY_GAME
def test_a_win_ends_the_episode_and_the_rewards_are_the_cards_sent_home(slug):
    env = make(slug)
    _, start = env.reset(seed=int(first_seed(slug)))
    steps = [env.step(env.unwrapped.action_of(move)) for move in best_line(slug)]
    _, rewards, ends, cuts, infos = zip(*steps, strict=True)
    assert sum(rewards) == 52 - start["cards_home"]
    assert list(ends) == [info["won"] for info in infos] == [False] * (len(steps) - 1) + [True]
    assert not any(cuts)


def test_a_masked_action_only_spends_a_step_of_the_limit():
    env = make("saratoga")
    dealt, _ = env.reset(seed=1)
    steps = [env.step(env.unwrapped.action_of("KS-F")) for _ in range(1000)]
    observation, reward, is_over, is_cut_short, info = steps[-1]
    assert (reward, is_over, is_cut_short, steps[-2][3], info["illegal"]) == (0, 0, 1, 0, 1)
    assert (observation == dealt).all()
    actions = np.arange(env.action_space.n)
    assert [*actions[env.unwrapped.action_masks()]] == [*info["action_mask"].nonzero()[0]]


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_in_vector_environments_through_many_episodes(mode):
    name = "faceup_lab:FaceUp/canfield-v0"
    envs = gymnasium.make_vec(name, 2, vectorization_mode=mode, max_episode_steps=10)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    observations, info = envs.reset(seed=7)
    assert (observations[1] == make("canfield").reset(seed=8)[0]).all()
    episodes = 0
    for _ in range(33):
        _, _, _, is_cut_short, info = envs.step(info["action_mask"].argmax(axis=1))
        episodes += is_cut_short.sum()
        assert not info["illegal"].any()
    envs.close()
    assert episodes == 6


def test_unseeded_deals_repeat_after_a_seed_and_spare_the_first_million():
    def seeds():
        env = SolitaireEnv("freecell")
        env.reset(seed=3)
        return [env.reset() and int(env.deal_seed) for _ in range(5)]

    assert seeds() == seeds()
    assert (len(set(seeds())), min(seeds()) > 1_000_000) == (5, True)


def test_it_renders_as_text(capsys):
    env = make("freecell", render_mode="ansi")
    env.reset(options={"seed": "1"})
    env.step(env.unwrapped.action_of("6S-C2"))
    assert env.render().startswith(
        "   Home: -- -- -- --\n  Cells: -- 6S -- --\n      1: JD KD 2S 4C 3S 6D\n"
    )
    make("klondike", render_mode="human").reset(seed=1)
    assert "  Stock: ?? ?? " in capsys.readouterr().out


def test_it_renders_a_picture_in_which_each_card_is_distinct():
    env = make("freecell", render_mode="rgb_array")
    observation, _ = env.reset(seed=1)
    (rows, width), picture = observation.shape, env.render()
    tiles = picture.reshape(rows, 22, width, 30, 3).swapaxes(1, 2)
    assert len({tile.tobytes() for tile in tiles[observation > 0]}) == len(DECK)
    env.step(env.unwrapped.action_of("6S-C2"))
    assert (env.render()[-22:, 30:60] == tiles[0, 6]).all()


@pytest.mark.parametrize("seed", [1, 1_000_001])
def test_a_vector_environment_begins_on_its_seed_and_the_next(seed):
    envs = gymnasium.make_vec("faceup_lab:FaceUp/klondike-v0", 2)
    envs.reset(seed=seed)
    assert envs.get_attr("deal_seed") == (str(seed), str(seed + 1))


def test_mistakes_are_named():
    env = SolitaireEnv("bakers-dozen")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="from 0 to 727, not -1"):
        env.step(-1)
    for text in ("draw", "undo", "xx"):
        with pytest.raises(ValueError, match=f"has no such move as {text}"):
            env.action_of(text)
    with pytest.raises(ValueError, match="'seed' or 'layout', not"):
        env.reset(options={"sead": 1})
    with pytest.raises(BadLayout):
        env.reset(options={"layout": "AS"})


@EVERY_GAME
def test_the_documented_sizes_and_numbers(slug):
    env, encoding = SolitaireEnv(slug), encoding_of(GAMES[slug])
    rows, width = env.observation_space.shape
    manual = (ROOT / "docs/bots/gymnasium.md").read_text()
    assert f"| `{slug}` | {rows} × {width} | {env.action_space.n} |" in manual
    targets = 1 + len(env.game.column_sizes) + env.game.cells
    assert [env.action_of(move) for move in ("AC-F", "AD-3")] == [0, 13 * targets + 3]
    assert [env.action_of(env.move_of(action)) for action in encoding.actions.values()] == [
        *range(env.action_space.n)
    ]


@pytest.mark.parametrize("slug", ["freecell", "canfield"])
def test_a_policy_plays_the_same_as_a_bot(slug):
    def policy(observation, mask):
        legal = mask.nonzero()[0]
        return legal[(observation.ravel() * np.arange(observation.size)).sum() % len(legal)]

    env, moves = SolitaireEnv(slug), []
    observation, info = env.reset(seed=2)
    while len(moves) < 40 and info["action_mask"].any():
        moves.append(env.move_of(action := policy(observation, info["action_mask"])))
        observation, *_, info = env.step(action)
    result = LocalSite(Conditions(game=slug), "2").play(policy_bot(policy, max_moves=40))
    assert (result.ending, result.actions) == ("resigned", moves)


def test_the_lab_may_be_imported_before_gymnasium_and_does_not_load_it():
    code = (
        "import sys, faceup_lab; assert 'numpy' not in sys.modules\n"
        "import gymnasium; gymnasium.make('faceup_lab:FaceUp/saratoga-v0').reset()"
    )
    assert subprocess.run([sys.executable, "-W", "error", "-c", code]).returncode == 0
