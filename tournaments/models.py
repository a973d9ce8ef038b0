from datetime import datetime, timedelta
from enum import StrEnum

from django.db import models

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from accounts.text import isolated
from clubs.models import Club
from common import clock
from common.ids import ID_LENGTH, new_id
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games.models import Attempt, Deal, League, Status

MAX_DEALS = 200
FURTHEST_START = timedelta(days=366)


class Phase(StrEnum):
    SCHEDULED = "scheduled"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Every(StrEnum):
    DAY = "day"
    WEEKDAY = "weekday"
    WEEK = "week"

    @property
    def period(self) -> timedelta:
        """The least time from one round to the next, on the local clock."""
        return timedelta(days=7 if self is Every.WEEK else 1)


class Repeat(StrEnum):
    """`Every`, as a tournament's terms put it."""

    DAILY = "daily"
    WEEKLY = "weekly"

    @property
    def every(self) -> Every:
        return Every.DAY if self is Repeat.DAILY else Every.WEEK


def _phase(event: "Season | Tournament", now: datetime) -> Phase:
    """Follows from the timestamps, so no late task can hold anything open."""
    if event.cancelled_at:
        return Phase.CANCELLED
    if now < event.starts_at:
        return Phase.SCHEDULED
    return Phase.FINISHED if event.ends_at and event.ends_at <= now else Phase.RUNNING


# The fields that a round takes from its season.
SHARED_TERMS = (
    *("name", "name_locked", "club_id", "creator_id", "league"),
    *("deal_count", "difficulty", "metric", "time_zone", "revision"),
)


class Season(models.Model):
    """A series of tournaments, its rounds, with one table. The site's own have no club or table."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_locked = models.BooleanField(default=False, help_text="Only the host can change it.")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="seasons")
    creator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seasons")
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="successor")
    former_members = models.ManyToManyField(
        Player, related_name="former_seasons", help_text="They left the club after its end."
    )

    league = models.CharField(max_length=8)
    games = models.JSONField(default=list, help_text="Played in turn. With none, all on offer are.")
    every = models.CharField(max_length=8)
    round_count = models.PositiveIntegerField(null=True, help_text="With none, it has no end.")
    counted = models.PositiveSmallIntegerField(null=True, help_text="With none, all rounds count.")
    deal_count = models.PositiveSmallIntegerField()
    difficulty = models.PositiveSmallIntegerField(null=True, blank=True)
    metric = models.CharField(max_length=8)
    duration = models.DurationField(null=True, help_text="With none, a round lasts until the next.")
    time_zone = models.CharField(max_length=64, default="UTC")

    starts_at = models.DateTimeField(db_index=True)
    ends_at = models.DateTimeField(null=True)
    cancelled_at = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(default=0, help_text="Edits of its terms.")

    next_number = models.PositiveIntegerField(default=1, help_text="Of the next round to make.")
    next_local_start = models.CharField(
        max_length=32, help_text="As meant, even if a clock change skips that time."
    )
    next_due_at = models.DateTimeField(
        null=True, db_index=True, help_text="When to make it. With none, no more are made."
    )

    def __str__(self) -> str:
        return f"{isolated(self.name)}, {self.starts_at:%Y-%m-%d}"

    @property
    def usual_start(self) -> datetime:
        """Has the local time at which its rounds come, and the weekday of weekly ones."""
        return datetime.fromisoformat(self.next_local_start)

    def phase(self, now: datetime) -> Phase:
        return _phase(self, now)

    def is_over(self, now: datetime) -> bool:
        return self.phase(now) in (Phase.FINISHED, Phase.CANCELLED)


class Amendment(models.Model):
    """A change to the standings of a round that has ended.

    They are only counted. A counter in the season's row would be locked out of order.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="amendments")


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_locked = models.BooleanField(default=False, help_text="Only the host can change it.")
    game = models.CharField(max_length=32)
    deal_count = models.PositiveSmallIntegerField()
    difficulty = models.PositiveSmallIntegerField(null=True, blank=True)
    metric = models.CharField(max_length=8)
    league = models.CharField(max_length=8)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    creator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="tournaments")
    is_listed = models.BooleanField(default=False, help_text="The site's own.")

    created_at = models.DateTimeField(default=clock.now)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    cut_short_by = models.DurationField(
        default=timedelta(0), help_text="When a clock change brings the next one's start forward."
    )
    cancelled_at = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(default=0, help_text="Edits of it, or of its season.")
    awaits_deals = models.BooleanField(default=False, help_text="Entered, and short of deals.")
    is_closed = models.BooleanField(default=False, help_text="Over, with every result in.")

    time_zone = models.CharField(max_length=64, default="UTC")
    local_start = models.CharField(
        max_length=32, blank=True, help_text="As meant, even if a clock change skips that time."
    )
    season = models.ForeignKey(
        Season, models.CASCADE, null=True, related_name="rounds", db_index=False
    )
    number = models.PositiveIntegerField(default=1, help_text="In its season, wherever it moves.")

    class Meta:
        indexes = [
            models.Index(
                fields=["ends_at"], condition=models.Q(is_closed=False), name="tournament_open"
            ),
            models.Index(
                fields=["ends_at"], condition=models.Q(is_listed=True), name="tournament_listed"
            ),
            models.Index(fields=["starts_at"], name="tournament_start"),
            models.Index(fields=["season", "number"], name="tournament_round"),
        ]

    def __str__(self) -> str:
        return f"{isolated(self.name)}, {self.starts_at:%Y-%m-%d}"

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def duration(self) -> timedelta:
        """As its organiser chose it."""
        return self.ends_at - self.starts_at + self.cut_short_by

    @property
    def is_round(self) -> bool:
        """Whether it belongs to a club's season."""
        return bool(self.season_id and self.club_id)

    @property
    def repeat(self) -> Repeat | None:
        """None for a season's last round."""
        season = self.season
        if season is None or (season.ends_at and season.ends_at <= self.ends_at):
            return None
        return Repeat.WEEKLY if season.every == Every.WEEK else Repeat.DAILY

    @property
    def over_at(self) -> datetime:
        return self.cancelled_at or self.ends_at

    def phase(self, now: datetime) -> Phase:
        return _phase(self, now)

    def is_over(self, now: datetime) -> bool:
        return self.phase(now) in (Phase.FINISHED, Phase.CANCELLED)

    def includes(self, member: Player, now: datetime) -> bool:
        """Whether this member of its club can play it without entering."""
        return self.is_round and League.of_player(member) == self.league and not self.is_over(now)


class TournamentDeal(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="in_tournament")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_deal_per_number")
        ]


class Entrant(models.Model):
    """A player's entry in a tournament, with the totals of their results."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="tournament_entries")
    has_left = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False, help_text="Struck off by an organiser.")
    is_ranked = models.BooleanField(default=True, help_text="Neither removed nor hidden.")

    wins = models.PositiveSmallIntegerField(default=0)
    elapsed_ms = models.PositiveBigIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    home = models.PositiveSmallIntegerField(default=0)
    score = models.BigIntegerField(default=0, help_text="Lower is better.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entrant")]
        indexes = [
            models.Index(
                fields=["tournament", "score", "id"],
                condition=models.Q(is_ranked=True),
                name="entrant_order",
            )
        ]


class Result(models.Model):
    """An entrant's one try at a deal. Once that ends, it has the figures that its log gives."""

    attempt = models.OneToOneField(
        Attempt, models.CASCADE, primary_key=True, related_name="tournament_result"
    )
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="results", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="The deal's.")

    status = models.CharField(max_length=16, default=Status.PLAYING.value)
    counts = models.BooleanField(default=True, help_text="Not if voided, or won too fast.")
    elapsed_ms = models.PositiveBigIntegerField(null=True)
    moves = models.PositiveIntegerField(null=True)
    home = models.PositiveSmallIntegerField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "number"], name="one_try_each")]
        indexes = [
            models.Index(
                fields=["entrant"], condition=models.Q(status="playing"), name="result_open"
            ),
            # These two are for the admin's filters.
            models.Index(fields=["status", "entrant", "number"], name="result_by_status"),
            models.Index(
                fields=["entrant", "number"], condition=models.Q(counts=False), name="result_void"
            ),
        ]

    def __str__(self) -> str:
        """For the admin's history, which outlives a player and so must not name one."""
        return f"Deal {self.number} ({self.pk})"
