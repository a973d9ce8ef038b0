from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import models

from accounts.models import Player
from common import clock
from common.ids import ID_LENGTH, new_id
from faceup_engine.board import Board
from faceup_engine.dealing import MAX_SEED_LENGTH
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import calendar
from games.likeness import Likeness, Original, likeness_of
from games.live_deals import originals_of


class Mode(StrEnum):
    DAILY = "daily"
    PRACTICE = "practice"
    RACE = "race"
    TOURNAMENT = "tournament"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Hold(StrEnum):
    """Why a win does not count. `fair_play` sets and lifts it."""

    PENDING = "pending"  # until it has been examined
    HELD = "held"


class SeedKind(StrEnum):
    SECRET = "secret"  # for dailies, races and tournaments
    NUMBERED = "numbered"  # for practice


class League(StrEnum):
    HUMANS = "humans"
    BOTS = "bots"

    @classmethod
    def of_player(cls, player: Player) -> "League":
        return cls.BOTS if player.bot else cls.HUMANS

    @classmethod
    def of_win(cls, player: Player, elapsed_ms: int) -> "League":
        own = cls.of_player(player)
        return own if own.allows_win_in(elapsed_ms) else cls.BOTS

    def allows_win_in(self, elapsed_ms: int) -> bool:
        return self is League.BOTS or elapsed_ms >= settings.HUMAN_MIN_SECONDS * 1000


class Deal(models.Model):
    game = models.CharField(max_length=32)
    seed = models.CharField(max_length=MAX_SEED_LENGTH, null=True)
    board = models.JSONField()
    solution = models.TextField(blank=True, help_text="A winning line, replayed by the engine.")
    fingerprint = models.CharField(max_length=64, db_index=True)
    live_until = models.DateTimeField(null=True)
    for_practice = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Certified, and open to anyone who has not seen it.",
    )
    part_way = models.BooleanField(
        default=False,
        db_default=False,
        help_text="A pasted position from part-way through a game, which sets no record.",
    )

    difficulty = models.PositiveSmallIntegerField(null=True)
    verdict = models.CharField(max_length=16, blank=True, help_text="Set once, with par.")
    par = models.PositiveSmallIntegerField(null=True)
    par_is_proven = models.BooleanField(default=False)
    par_due = models.DateTimeField(null=True, help_text="Set while the deal waits for its par.")

    # For a pasted layout: the moment that was last asked about, and whether it was live then.
    _liveness: tuple[datetime, bool] | None = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seed"], name="one_deal_per_seed")]
        indexes = [
            models.Index(
                fields=["par_due"], condition=models.Q(par_due__isnull=False), name="deal_par_due"
            ),
            models.Index(
                fields=["game", "-id"],
                condition=models.Q(for_practice=True),
                name="deal_for_practice",
            ),
            models.Index(
                fields=["game", "-id"], condition=models.Q(seed__isnull=False), name="deal_latest"
            ),
            models.Index(
                fields=["live_until", "fingerprint"],
                condition=models.Q(live_until__isnull=False),
                name="deal_live_until",
            ),
        ]

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def start(self) -> Board:
        return Board.from_json(self.board)

    def is_live(self, now: datetime) -> bool:
        """A pasted layout is live while it is like a deal that is. Only that takes a query."""
        if self.seed is not None:
            return self.live_until is not None and now < self.live_until
        if self._liveness is None or self._liveness[0] != now:
            Deal.prefetch_liveness([self], now)
        return self._liveness == (now, True)

    @staticmethod
    def prefetch_liveness(deals: Iterable["Deal"], now: datetime) -> None:
        """One look for a page of deals, after which `is_live(now)` needs no query."""
        pasted = [deal for deal in deals if deal.seed is None]
        originals = Deal.live_originals(now) if pasted else []
        for deal in pasted:
            deal._liveness = now, likeness_of(deal.start, originals) is not Likeness.NONE

    @staticmethod
    def live_originals(now: datetime) -> list[Original]:
        """For `likeness_of`. They include the secret deals that wait for a race."""
        live = Deal.objects.filter(live_until__gt=now)
        waiting = Reserve.objects.filter(seed_kind=SeedKind.SECRET).values("deal")
        # In this order, so that one which a race takes meanwhile is not missed.
        return originals_of(Deal.objects.filter(pk__in=waiting), live)

    def public_seed(self, now: datetime) -> str | None:
        return None if self.seed is None or self.is_live(now) else self.seed


class Daily(models.Model):
    game = models.CharField(max_length=32)
    date = models.DateField()
    deal = models.OneToOneField(Deal, models.PROTECT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "date"], name="one_daily_per_day")]


class DayTurn(models.Model):
    """When a day opens. Once stored, it is never changed."""

    day = models.DateField(primary_key=True)
    opens_at = models.DateTimeField()


class DayZone(models.Model):
    """One row: the time zone whose midnights follow the last stored turn."""

    name = models.CharField(max_length=64)


class Reserve(models.Model):
    """A certified deal that nobody has been given yet."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True)
    seed_kind = models.CharField(max_length=16)


class Attempt(models.Model):
    """One player's game on one deal. The log is the record; the rest is its running total."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="attempts")
    replay_id = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    mode = models.CharField(max_length=16)
    date = models.DateField(null=True, help_text="The daily's date, in daily mode.")
    ranked = models.BooleanField(default=False)
    first = models.BooleanField(default=False, help_text="The player's first try at the daily.")
    assisted = models.BooleanField(default=False)
    voided = models.BooleanField(
        default=False, help_text="Struck off the leaderboards by an admin."
    )
    started_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)

    status = models.CharField(max_length=16, default=Status.PLAYING.value)
    ended_at = models.DateTimeField(null=True)
    board = models.JSONField()
    version = models.PositiveIntegerField(default=0)
    head = models.PositiveIntegerField(default=0, help_text="The version of the line's last move.")
    moves = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    awaits_tally = models.BooleanField(default=False)
    hold = models.CharField(max_length=8, null=True, help_text="Null unless pending or held.")
    pauses = models.JSONField(
        null=True, help_text="Each [from, to] in ms since the start. The last may have no end yet."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "deal"],
                condition=models.Q(mode="daily", status="playing"),
                name="one_daily_attempt_in_play",
            ),
            models.UniqueConstraint(
                fields=["player", "deal"], condition=models.Q(first=True), name="one_first_attempt"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="attempt_history"),
            models.Index(fields=["player", "deal", "-started_at"], name="attempt_by_deal"),
            models.Index(fields=["player"], condition=models.Q(voided=True), name="attempt_voided"),
            models.Index(
                fields=["player", "started_at"],
                condition=models.Q(status="playing"),
                name="attempt_in_play",
            ),
            models.Index(
                fields=["ended_at"], condition=models.Q(awaits_tally=True), name="attempt_untallied"
            ),
            models.Index(
                fields=["expires_at"], condition=models.Q(status="playing"), name="attempt_expiring"
            ),
            models.Index(
                fields=["ended_at"], condition=models.Q(status="won"), name="attempt_latest_wins"
            ),
            models.Index(
                fields=["hold", "ended_at"],
                condition=models.Q(hold__isnull=False),
                name="attempt_on_hold",
            ),
            models.Index(
                fields=["player", "hold"],  # with less, SQLite prefers a player's whole history
                condition=models.Q(hold__isnull=False),
                name="attempt_own_on_hold",
            ),
        ]

    def __str__(self) -> str:
        """For the admin's history, which outlives a player and so must not name one."""
        day = self.date or calendar.day_at(self.started_at)
        return f"{self.deal.rules.name} {self.mode} of {day} ({self.id})"

    @property
    def is_held(self) -> bool:
        return self.hold == Hold.HELD

    @property
    def cards_home(self) -> int:
        return Board.from_json(self.board).cards_home

    def status_at(self, now: datetime) -> Status:
        """Expiry follows from the clock, so a late worker cannot hold a day open."""
        if self.status == Status.PLAYING and self.expires_at and now >= self.expires_at:
            return Status.EXPIRED
        return Status(self.status)

    def public_replay_id(self, now: datetime) -> str | None:
        is_private = self.status_at(now) is Status.PLAYING or self.deal.is_live(now)
        return None if is_private else self.replay_id

    def elapsed_ms(self, now: datetime) -> int:
        return self.clock_at(self._until(now))

    def paused_ms(self, now: datetime) -> int:
        return self._paused_within(clock.ms_between(self.started_at, self._until(now)))

    def clock_at(self, moment: datetime) -> int:
        """What the game's clock read then, in ms."""
        passed = clock.ms_between(self.started_at, moment)
        return passed - self._paused_within(passed)

    @property
    def has_open_pause(self) -> bool:
        return bool(self.pauses and self.pauses[-1][1] is None)

    def pauses_ended_at(self, moment: datetime) -> list[list[int]]:
        """For an attempt with an open pause."""
        *earlier, (start, _) = self.pauses or []
        return [*earlier, [start, max(start, clock.ms_between(self.started_at, moment))]]

    def _until(self, now: datetime) -> datetime:
        return self.ended_at or min(now, self.expires_at or now)

    def _paused_within(self, first_ms: int) -> int:
        if not self.pauses:
            return 0
        spans = ((start, first_ms if end is None else end) for start, end in self.pauses)
        return sum(min(end, first_ms) - start for start, end in spans if start < first_ms)


class LogEntry(models.Model):
    """An accepted action. Entries are only ever added: an undo is one more of them."""

    pk = models.CompositePrimaryKey("attempt", "version")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="log", db_index=False)
    version = models.PositiveIntegerField(help_text="The attempt's version after this action.")
    action = models.CharField(max_length=8)
    at = models.DateTimeField()
    # With these two, an undo reads one row however long the game has been.
    origin = models.SmallIntegerField(null=True, help_text="What a move did, by step_codes.")
    previous = models.PositiveIntegerField(help_text="The attempt's head before this action.")

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("The log is append-only.")
        super().save(**{**options, "force_insert": True})
