import random
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Player
from accounts.names import HIDDEN_NAME
from accounts.services import players
from clubs.models import Club
from common.errors import Refusal
from games.models import Attempt
from leaderboards.models import Bucket, Entry, Win
from leaderboards.services import moderation
from leaderboards.services.rebuild import rebuild_all
from leaderboards.services.tally import sweep, tally
from races.services.ratings import rate_waiting
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import best_line
from tests.support.scenes import known_daily, reserve_known, winning_line_of
from tests.tournaments.helpers import club_of, entered, table
from tournaments.services import results

PLAYERS, RESULTS = "/admin/accounts/player/", "/admin/games/attempt/"
GAMES_PLAYED, TOURNAMENTS = "/admin/tournaments/result/", "/admin/tournaments/tournament/"
LINE = best_line("saratoga")
PASSWORD = "plenty of cards"


@pytest.fixture
def staff(clock, db):
    cache.clear()
    known_daily("saratoga", NOON.date())
    client = Client()
    client.force_login(Player.objects.create_superuser("Mod", PASSWORD))
    return client


@pytest.fixture
def win(clock):
    def play(player, seconds=60, line=LINE, *, tallied=True):
        attempt = player.start(daily="today")
        clock.shift(seconds)
        player.move(attempt, *line)
        if tallied:
            tally(attempt["id"])
        return attempt["id"]

    return play


def human(name):
    return Caller(name=name, bot=False)


def act(staff, where, action, *ids):
    reply = staff.post(where, {"action": action, "_selected_action": ids}, follow=True)
    assert reply.status_code == 200
    return [str(message) for message in reply.context["messages"]]


def ranking(viewer, by="time", period="today"):
    leaderboard = viewer.get(f"/leaderboards/saratoga/{period}?by={by}")
    assert leaderboard["count"] == len(leaderboard["results"])
    return [(row["rank"], row["player"]["name"]) for row in leaderboard["results"]]


def assert_boards_equal_a_rebuild():
    def stored():
        leaderboard = (
            "leaderboard__game",
            "leaderboard__period",
            "leaderboard__metric",
            "leaderboard__league",
        )
        return (
            set(Entry.objects.values_list(*leaderboard, "player", "score", "achieved_at", "win")),
            set(Bucket.objects.exclude(size=0).values_list(*leaderboard, "floor", "size")),
            set(Win.objects.values_list()),
        )

    kept = stored()
    rebuild_all()
    assert kept == stored()


def test_only_staff_get_in_and_the_command_says_who_is(staff, client):
    ann = players.create_player("Ann", bot=False)
    with pytest.raises(CommandError, match="register first"):
        call_command("staff", "Ann")
    with pytest.raises(CommandError, match="No player is called 'Nobody'"):
        call_command("staff", "Nobody")
    ann.set_password(PASSWORD)
    ann.save()
    assert client.get(PLAYERS).status_code == 302
    client.force_login(ann)
    for flags, status in ((["--revoke"], 302), ([], 200), (["--revoke"], 302)):
        call_command("staff", "ann", *flags, stdout=StringIO())
        assert client.get(PLAYERS).status_code == status
    client.post(PLAYERS, {"action": "hide", "_selected_action": ann.id})
    assert not Player.objects.filter(hidden=True).exists()


def test_both_sign_in_forms_share_one_allowance_of_tries(staff, client):
    for _ in range(10):
        client.post("/account/sign-in", {"name": "Mod", "password": "a wrong one"})
    assert (
        client.post("/admin/login/", {"username": "mod", "password": PASSWORD}).status_code == 429
    )


@pytest.mark.both_stacks
def test_a_new_name_is_on_the_boards_at_once(staff, win):
    ann = human("Rude Word")
    win(ann)
    assert ranking(ann) == [(1, "Rude Word")]
    assert staff.post(f"{PLAYERS}{ann.id}/change/", {"name": " Polite  Word"}).status_code == 302
    assert ranking(ann) == [(1, "Polite Word")]
    assert Player.objects.get_by_natural_key("polite word").id == ann.id
    assert human("Rude Word").id != ann.id


@pytest.mark.parametrize("name", ["MOD", "", "x" * 33, "a\u202eb", "a\0b"])
def test_a_bad_name_is_refused_on_the_form_and_nothing_is_saved(staff, name):
    ann = human("Ann")
    reply = staff.post(f"{PLAYERS}{ann.id}/change/", {"name": name, "hidden": "on"})
    assert list(reply.context["adminform"].form.errors) == ["name"]
    assert Player.objects.values_list("name", "hidden").get(pk=ann.id) == ("Ann", False)


@pytest.mark.both_stacks
def test_a_hidden_player_is_on_no_board_until_shown_again(
    staff, win, django_capture_on_commit_callbacks
):
    ann, ben = human("Ann"), human("Ben")
    win(ann, 50, ["draw"] * 9 + LINE)
    win(ben, 60)
    assert act(staff, PLAYERS, "hide", ann.id) == ["The player was hidden."]
    win(ann, 70)
    for period in ("today", "2030-W11", "2030-03", "all"):
        assert ranking(ann, "time", period) == ranking(ann, "moves", period) == [(1, "Ben")]
    assert ann.get("/me")["name"] == "Ann"
    assert_boards_equal_a_rebuild()

    with django_capture_on_commit_callbacks(execute=True):
        staff.post(f"{PLAYERS}{ann.id}/change/", {"name": "Ann"})
    assert ranking(ben) == [(1, "Ann"), (2, "Ben")]
    assert ranking(ben, "moves") == [(1, "Ben"), (1, "Ann")]
    assert_boards_equal_a_rebuild()


def test_a_hidden_players_name_is_shown_to_nobody_else(staff, win, clock, client):
    ann, ben = human("Rude Word"), human("Ben")
    won = win(ann)
    win(ben, 70)
    reserve_known("saratoga", "2", "4")
    race = ann.quick()
    ben.quick()
    for player in (ann, ben):
        player.race(race, "ready")
    clock.shift(40)
    for player in (ann, ben):
        attempt = player.race_attempt(race)
        player.move(attempt, *winning_line_of(attempt["id"]))
    rate_waiting()
    clock.shift(timedelta(days=2))
    replay = ann.get(f"/attempts/{won}")["replay"]
    paths = [
        f"/api/v1/replays/{replay}",
        f"/api/v1/races/{race['id']}",
        "/api/v1/leaderboards/saratoga/all",
        f"/replay/{replay}",
        f"/race/{race['id']}",
        f"/race/{race['id']}/replays",
        "/ladder/saratoga",
        "/leaderboards/saratoga?period=all",
    ]

    def naming_her():
        shown = {path: client.get(path, headers=ben.headers) for path in paths}
        assert {reply.status_code for reply in shown.values()} == {200}
        texts = {path: reply.text for path, reply in shown.items()}
        texts["download"] = ben.download(f"/dailies/saratoga/{NOON.date()}/results.csv")
        return [path for path, text in texts.items() if "Rude Word" in text]

    assert len(naming_her()) >= 6
    act(staff, PLAYERS, "hide", ann.id)
    assert naming_her() == []
    assert ben.get(f"/replays/{replay}")["player"]["name"] == HIDDEN_NAME


@pytest.mark.both_stacks
def test_a_voided_win_gives_way_to_the_next_best_and_can_be_reinstated(staff, win):
    ann, ben = human("Ann"), human("Ben")
    best = win(ann, 50)
    win(ben, 60, ["draw"] * 9 + LINE)
    win(ann, 70, ["draw"] * 18 + LINE)
    before = ranking(ben), ranking(ben, "moves"), ann.get("/me")
    assert act(staff, RESULTS, "void", best) == ["The result was voided."]
    tally(best)  # a late copy of its task
    assert (ranking(ben), ranking(ben, "moves")) == ([(1, "Ben")], [(1, "Ben"), (2, "Ann")])
    assert_boards_equal_a_rebuild()

    staff.post(f"{RESULTS}{best}/change/", {})
    assert (ranking(ben), ranking(ben, "moves"), ann.get("/me")) == before
    assert_boards_equal_a_rebuild()
    assert LogEntry.objects.filter(object_id=best).count() == 2


def test_only_a_ranked_win_can_be_voided(staff):
    attempt = human("Ann").start(daily="today")
    assert act(staff, RESULTS, "void", attempt["id"])[0].startswith("Nothing was changed")
    with pytest.raises(Refusal, match="Only a ranked win"):
        moderation.set_voided(Attempt.objects.get(), True)


@pytest.mark.both_stacks
@pytest.mark.slow
def test_any_mix_of_wins_and_moderation_equals_a_rebuild(staff, win, clock):
    dice, people, wins = random.Random(7), [human(f"Player {n}") for n in range(3)], []
    for day, seed in enumerate(["1", "2", "4"]):
        line = known_daily("saratoga", NOON.date() + timedelta(day), seed) if day else LINE
        for _ in range(8):
            padded = ["draw"] * dice.choice([0, 9]) + line
            tallied = dice.random() < 0.7
            wins.append(win(dice.choice(people), dice.randint(5, 90), padded, tallied=tallied))
            act(staff, RESULTS, dice.choice(["void", "reinstate"]), dice.choice(wins))
            act(staff, PLAYERS, dice.choice(["hide", "show", "show"]), dice.choice(people).id)
        sweep()
        assert_boards_equal_a_rebuild()
        clock.shift(timedelta(days=1))
    assert Entry.objects.exists()


@pytest.mark.both_stacks
def test_moderation_during_a_tally_equals_a_rebuild(at_once, clock, win):
    known_daily("saratoga", NOON.date())
    for number in range(4):
        ann = human(f"Player {number}")
        attempt = Attempt.objects.get(pk=win(ann, tallied=False))
        at_once(
            partial(tally, attempt.id),
            partial(tally, win(ann, tallied=False)),
            partial(moderation.set_voided, attempt, True),
            partial(moderation.set_hidden, attempt.player, number % 2 == 0),
        )
    assert (ranking(ann), len(ranking(ann, "moves"))) == ([], 2)
    assert_boards_equal_a_rebuild()


@pytest.mark.both_stacks
def test_search_and_filters_find_rows(staff, win):
    ann, ben = human("Zoë"), human("Ben")
    hers, his = win(ann), win(ben)
    act(staff, RESULTS, "void", his)

    def found(where, **query):
        return {row.pk for row in staff.get(where, query).context["cl"].result_list}

    assert found(PLAYERS, q="ZOË") == found(PLAYERS, q=ann.id) == {ann.id}
    assert found(RESULTS, q="zo") == found(RESULTS, q=ann.id) == found(RESULTS, q=hers) == {hers}
    assert found(RESULTS, voided__exact=1) == {his}
    assert found(RESULTS, deal__game="saratoga", date__gte="2030-03-13") == {hers, his}
    assert found(PLAYERS, q=ann.id, hidden__exact=1) == set()


def test_staff_see_no_secret_and_can_neither_add_nor_delete(staff, win):
    ann = human("Ann")
    attempt = Attempt.objects.get(pk=win(ann))
    page = staff.get(f"{RESULTS}{attempt.id}/change/").text
    secrets = (f"/replay/{attempt.replay_id}", LINE[-1], "tableau")
    assert [text for text in secrets if text in page] == []
    assert staff.get(PLAYERS, {"password__startswith": "m"}).status_code == 400
    assert staff.get(RESULTS, {"deal__seed__startswith": "1"}).status_code == 400
    for path in (f"{PLAYERS}add/", f"{PLAYERS}{ann.id}/delete/", f"{RESULTS}{attempt.id}/delete/"):
        assert staff.post(path, {"post": "yes"}).status_code == 403


@pytest.mark.both_stacks
def test_a_deleted_players_name_leaves_the_admins_history(staff):
    ann = human("Ann")
    act(staff, PLAYERS, "hide", ann.id)
    assert LogEntry.objects.get().object_repr == "Ann"
    players.delete(Player.objects.get(pk=ann.id))
    assert not LogEntry.objects.exists()


@pytest.mark.both_stacks
def test_staff_moderate_clubs_and_tournaments_but_see_no_code_and_no_live_replay(staff, clock):
    ann, ben = human("Ann"), human("Ben")
    club = Club.objects.get(pk=club_of(ann, ben))
    cup = entered(ann, ben, club=club.id)
    won, in_play = (each.tournament(cup, "next") for each in (ann, ben))
    clock.shift(30)
    ann.move(won, *winning_line_of(won["id"]))
    results.sweep()

    pages = {"/admin/clubs/club/": club.id, TOURNAMENTS: cup["id"], GAMES_PLAYED: won["id"]}
    replay = f"/replay/{Attempt.objects.get(pk=won['id']).replay_id}"
    assert staff.get(replay).status_code == 403
    for where, pk in pages.items():
        for page in (where, f"{where}?q={pk}", f"{where}{pk}/change/"):
            shown = staff.get(page).text
            assert (pk in shown, club.code in shown, replay in shown) == (True, False, False), page
    assert staff.get(f"/admin/clubs/club/?code__startswith={club.code[0]}").status_code == 400

    assert "has ended" in act(staff, GAMES_PLAYED, "void", won["id"], in_play["id"])[0]
    assert table(ann, cup, "wins") == [(1, "Ann", 0), (1, "Ben", 0)]
    act(staff, GAMES_PLAYED, "reinstate", won["id"])
    assert table(ann, cup, "wins") == [(1, "Ann", 1), (2, "Ben", 0)]

    for where, pk in list(pages.items())[:2]:
        assert staff.post(f"{where}{pk}/change/", {"name": "\u200b"}).status_code == 200
        assert staff.post(f"{where}{pk}/change/", {"name": "Polite"}).status_code == 302
    assert act(staff, TOURNAMENTS, "cancel", cup["id"])[-1] == "The tournament was cancelled."
    cup = ben.tournament(cup)
    assert (cup["name"], cup["club"]["name"], cup["status"]) == ("Polite", "Polite", "cancelled")
    assert replay in staff.get(GAMES_PLAYED).text


def test_staff_rename_a_season_or_its_round_and_cancel_it(staff, clock):
    ann, where = human("Ann"), "/admin/tournaments/season/"
    season = ann.new_season(club_of(ann), rounds=9)
    first = {"id": season["tournament"]}
    assert season["id"] in staff.get(f"{TOURNAMENTS}{first['id']}/change/").text
    assert first["id"] in staff.get(f"{TOURNAMENTS}?q={season['id']}").text
    for page, name in ((where + season["id"], "Polite"), (TOURNAMENTS + first["id"], "Kind")):
        assert staff.get(f"{page}/change/").status_code == 200
        assert staff.post(f"{page}/change/", {"name": name}).status_code == 302
        clock.shift(2 * 86_400)
        shown = ann.season(season)
        assert shown["name"] == ann.tournament({"id": shown["tournament"]})["name"] == name
    assert act(staff, where, "cancel", season["id"])[-1] == "The season was cancelled."
    assert ann.season(season)["status"] == "cancelled"
