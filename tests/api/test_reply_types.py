"""One TypedDict gives a reply and its schema."""

import json
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal, NotRequired, TypedDict

import pytest
from django.urls import path
from drf_spectacular.generators import SchemaGenerator
from rest_framework.views import APIView

from accounts.models import Player
from common import clock
from common.errors import invalid
from common.http import downloads
from common.http.paging import PageJson
from common.http.replies import Created, NoContent, Ok, added_to, encode, error_frame, pong_frame
from common.http.schema import operation, takes_key
from games import replies as games
from games.models import Attempt
from races import replies as races
from races.models import Race
from tests.api.described import faults, schema
from tournaments import rooms


class Role(StrEnum):
    OWNER = "owner"
    MEMBER = "member"


SpanJson = TypedDict("SpanJson", {"from": NotRequired[Annotated[clock.IsoDate, "Its first day."]]})


class NamedJson(TypedDict):
    name: str
    """What it is
    called."""


@added_to(NamedJson)
class Counted(TypedDict):
    count: int
    """Added from above."""


class MemberJson(NamedJson):
    role: Literal["pending"] | Role | None
    seen: Iterator[clock.IsoTime | None]
    spans: NotRequired[dict[str, SpanJson]]


class VagueJson(TypedDict):
    either: int | str


def route_answering(reply):
    class Members(APIView):
        @operation("join", "Join")
        def post(self, request) -> reply: ...

    return path("me", Members.as_view())


def described(reply):
    whole = SchemaGenerator(patterns=[route_answering(reply)]).get_schema(public=True)
    return whole["paths"]["/me"]["post"]["responses"], whole["components"]["schemas"]


def test_a_return_annotation_gives_the_statuses_and_names_the_components():
    responses, components = described(Ok[PageJson[MemberJson]] | Created[MemberJson] | NoContent)
    assert {
        status: responses[status]["content"]["application/json"]["schema"]["$ref"]
        for status in ("200", "201")
    } == {"200": "#/components/schemas/MemberList", "201": "#/components/schemas/Member"}
    assert "content" not in responses["204"]
    assert components["MemberList"]["required"] == ["count", "next", "results"]


def test_only_a_route_that_can_create_takes_a_key_unasked():
    assert takes_key(route_answering(Ok[MemberJson] | Created[MemberJson]).callback)
    assert not takes_key(route_answering(Ok[MemberJson]).callback)


def test_fields_keep_their_types_and_docstrings_wherever_they_were_declared():
    _, components = described(Ok[MemberJson])
    assert components["Member"]["required"] == ["count", "name", "role", "seen"]
    assert components["Member"]["properties"] == {
        "name": {"type": "string", "description": "What it is called."},
        "count": {"type": "integer", "description": "Added from above."},
        "role": {"type": ["string", "null"], "enum": ["pending", "owner", "member", None]},
        "seen": {
            "type": "array",
            "items": {"type": ["string", "null"], "format": "date-time"},
        },
        "spans": {"type": "object", "additionalProperties": {"$ref": "#/components/schemas/Span"}},
    }
    first_day = {"type": "string", "format": "date", "description": "Its first day."}
    assert components["Span"] == {"type": "object", "properties": {"from": first_day}}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Ok[VagueJson], r"VagueJson.either: .* int \| str"), (Ok[dict], "dict"), (Ok, "None")],
)
def test_a_type_that_the_schema_cannot_say_fails_by_name(reply, cause):
    with pytest.raises(TypeError, match=cause):
        described(reply)


def test_every_frame_fits_its_component(world):
    attempt, now = Attempt.objects.get(pk=world.ids["attempts"]), clock.now()
    race = races.race_json(Race.objects.get(pk=world.finished_race["id"]), now)
    standings = rooms.Snapshot(world.cancelled["id"], [world.owner.id])
    frames = [
        ("AttemptFrame", games.attempt_frame(attempt, now)),
        ("SnapshotFrame", games.snapshot_frame(attempt, now)),
        ("RaceFrame", races.race_frame(races.race_for_viewer(race, "http://a", None, None, now))),
        ("ErrorFrame", error_frame(invalid("type", "No such type."))),
        ("ErrorFrame", error_frame(games.version_conflict(attempt, "Too late.", now))),
        ("StandingsFrame", standings.frame_for(Player.objects.get(pk=world.owner.id), "http://a")),
        ("PongFrame", pong_frame()),
    ]
    components = schema()["components"]["schemas"]
    assert {name for name, _ in frames} == {name for name in components if name.endswith("Frame")}
    for name, frame in frames:
        assert faults(components[name], json.loads(encode(frame))) == []


def test_an_export_is_the_same_however_it_is_cut_up(world, monkeypatch):
    def export():
        whole = json.loads(world.owner.download("/me/export"))
        for attempt in whole["attempts"]:
            del attempt["elapsed_ms"]
        return whole

    whole = export()
    assert (len(whole["attempts"]), whole["bots"][0]["attempts"]) == (4, [])
    monkeypatch.setattr(downloads, "_CHUNK_CHARACTERS", 1)
    monkeypatch.setattr(games, "_EXPORT_BATCH", 2)
    assert export() == whole
