"""Fills an install with a little of everything, and reads it all back. `inside` runs these."""

import io
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import time_machine
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client, override_settings
from redis import RedisError

from accounts.encryption import encrypt
from accounts.models import FormerName, Invitation, Player, Receipt
from analysis.models import Finding, Loss, Plan
from chat.models import Post, Webhook
from chat.selectors import address_of
from clubs.models import Ruling
from common.messaging.tasks import QUEUES
from config.celery import app as celery_app
from faceup_engine.variants import GAMES
from fair_play.models import Examination, Sighting, WatchedDeal, WinningLine
from games import calendar
from games.models import Attempt, Daily
from games.services import day_zone
from leaderboards.models import Recount
from leaderboards.services.tally import sweep
from operations.services import secret_key
from races.models import Heartbeat, RevisedSeat, Revision, Seat
from races.services.ratings import rate_waiting
from tests.support.callers import Caller, ready_race
from tests.support.deals import best_line
from tests.support.scenes import known_daily, known_puzzles, reserve_known, winning_line_of
from tests.support.tools import script
from tests.tournaments.helpers import club_of, entered
from tournaments.models import Amendment

WEBHOOK = "https://127.0.0.1/hooks/key"  # no install allows this host, so none posts to it


def furnish():
    """Returns what the players hold: a cookie, a token and a game in play."""
    call_command("migrate", verbosity=0)
    secret_key.remember()
    today = calendar.opens_at(calendar.today()) + timedelta(milliseconds=123)
    with time_machine.travel(today, tick=False) as clock:
        day_zone.keep()
        for game in GAMES:
            known_daily(game, calendar.today())
        ann, ben = Caller(name="Zoë 雪 O'Hara \\N"), Caller(name="Ben")
        for player in (ann, ben):
            attempt = player.start(daily="today")
            clock.shift(timedelta(milliseconds=1_007))
            player.move(attempt, "draw", "undo", *best_line("saratoga"))
        sweep()

        reserve_known("saratoga", "2", "4", "6")
        ann.race(ready_race(ann, ben), "leave")
        race = ann.quick()
        for player in (ann, ben):
            player.quick()
        for player in (ann, ben):
            player.race(race, "ready")
        clock.shift(15)
        for player in (ann, ben):
            attempt = player.race_attempt(race)
            player.move(attempt, *winning_line_of(attempt["id"]))
        rate_waiting()

        cup = entered(ann, ben, club=club_of(ann, ben), repeat="weekly", time_zone="Europe/Oslo")
        attempt = ann.tournament(cup, "next")
        ann.move(attempt, *winning_line_of(attempt["id"]))
        ann.tournament(cup, "cancel")
        Amendment.objects.create(season_id=cup["season"]).season.former_members.add(ben.id)
        hosted = ann.new_race(hosted=True)
        ben.race(hosted, "join")
        ann.ok("POST", f"/races/{hosted['id']}/remove", {"player": ben.id})
        ann.race(hosted, "leave")

        in_play = ann.move(ann.start(seed="7"), "draw")
        Plan.objects.create(attempt_id=in_play["id"], board=in_play["board"], line="draw")
        lost = Attempt.objects.get(pk=ann.resign(ann.move(ann.start(seed="8"), "draw"))["id"])
        Loss.objects.create(
            attempt=lost, player=lost.player, played_at=today, position=lost.deal, lost_at=1
        )
        Finding.objects.create(key="position", verdict="unknown")
        puzzle = known_puzzles("freecell")[0]
        ann.ok("POST", f"/puzzles/{puzzle['id']}/tries", {"moves": puzzle["solution"].split()})
        ben.ok("POST", "/puzzles/next", {"run": True})
        ben.get("/puzzles/daily")
        FormerName.objects.create(player_id=ben.id, name="Benny", key="benny")
        Receipt.objects.create(id="request", claimed_at=today, answer="sealed")
        Heartbeat.objects.create(pk=1, at=today)
        Invitation.objects.create(note="For the choir")
        won = Attempt.objects.get(player=ann.id, mode="daily")
        Examination.objects.create(attempt=won, outcome="noted", won_at=today)
        Ruling.objects.create(club_id=cup["club"]["id"], attempt=won, counts=False)
        won.decisions.create(winner_id=ann.id, is_on_own_win=False, club_id=cup["club"]["id"])
        won.appeals.create()
        club_id = cup["club"]["id"]
        Webhook.objects.create(club_id=club_id, encrypted_address=encrypt(WEBHOOK, club_id))
        Post.objects.create(club_id=club_id, kind="open", subject=cup["id"])
        watched = WatchedDeal.objects.create(deal=won.deal, solver_lines=[["7H>8S"]])
        Sighting.objects.create(attempt=won, watched=watched, is_copy=False, seen_at=today)
        WinningLine.objects.create(attempt=won, watched=watched, won_at=today, choices="7H>8S")
        ann.ok("POST", "/reports", {"player": ben.id, "note": "Too\nfast \\unrestrict"})
        moderator = Client()
        moderator.force_login(Player.objects.create_superuser("Mod", "plenty of cards"))
        moderator.post("/account/links")
        moderator.post("/admin/accounts/player/", {"action": "hide", "_selected_action": ben.id})
        # Work that was under way when the backup was taken.
        Recount.objects.get_or_create(player_id=ben.id)
        seat = Seat.objects.filter(rating__isnull=False).first()
        revision = Revision.objects.create(game="saratoga")
        RevisedSeat.objects.create(seat=seat, revision=revision, rating=seat.rating)
        guest = Client()
        guest.get("/healthz")
        guest_id = guest.generic("POST", "/api/v1/guests").json()["id"]
    return {
        "guest": guest_id,
        "cookie": guest.cookies[settings.SESSION_COOKIE_NAME].value,
        "token": ann.player["token"],
        "attempt": in_play,
    }


def every_row():
    """Without the one column that a restore sets."""
    return {
        model._meta.label: sorted(
            json.dumps(row | {"restored_at": None}, default=str, sort_keys=True)
            for row in model._base_manager.values()
        )
        for model in apps.get_models(include_auto_created=True)
    }


@override_settings(CHAT_HOSTS=["127.0.0.1"])
def chat_is_restored():
    webhook = Webhook.objects.get()
    return address_of(webhook).url == WEBHOOK and webhook.restored_at is not None


def output_of(*command, **changed_settings):
    """Runs a command in this process, which saves starting Django again."""
    with override_settings(**changed_settings):
        call_command(*command, stdout=(output := io.StringIO()))
    return output.getvalue()


def refusal_of(*command, **changed_settings):
    """The one line that a refused command gives."""
    try:
        output_of(*command, **changed_settings)
    except CommandError as error:
        refusal = str(error)
    else:
        raise AssertionError(f"{command} was not refused")
    assert "\n" not in refusal, refusal
    return refusal


def player_with_cookie(cookie):
    cookies = {"Cookie": f"faceup_session={cookie}"}
    return Client().get("/api/v1/me", headers=cookies).json()["id"]


def carry_on(token, attempt):
    player = Caller()
    # Each of these takes a new number from a sequence.
    seed, status = player.start(seed="new")["seed"], player.new_race()["status"]
    player.headers = {"Authorization": f"Bearer {token}"}
    version = player.move(attempt, "undo")["version"]
    rank = player.get("/leaderboards/saratoga/all?league=bots")["me"]["rank"]
    return {"seed": seed, "race": status, "version": version, "rank": rank}


def play_during_a_piped_backup(file):
    """Returns the attempt as it stands afterwards."""
    bot, command = Caller(), [script("faceup"), "manage", "backup", "-"]
    attempt = bot.move(bot.start(seed="1"), "draw", "undo")
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(subprocess.check_output, command, timeout=100)
        while not backup.done() and attempt["version"] < 19_000:
            attempt = bot.move(attempt, "draw", "undo")
    Path(file).write_bytes(backup.result())
    return attempt


def version_and_log(attempt_id):
    attempt = Attempt.objects.get(pk=attempt_id)
    return attempt.version, attempt.log.count()


def count_dailies():
    return Daily.objects.count()


def redis_clients_that_connect():
    def connects(attempt):
        try:
            attempt()
        except RedisError:
            return False
        return True

    with celery_app.connection_for_write() as broker:
        return {
            "cache": connects(lambda: cache.get("anything")),
            "news": connects(lambda: async_to_sync(get_channel_layer().group_send)("anyone", {})),
            "celery": connects(broker.channel),
        }


def queues_heard_from():
    return [queue for queue in QUEUES if cache.get(f"vitals:task:{queue}")]


def setting(name):
    return getattr(settings, name)
