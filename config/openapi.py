"""drf-spectacular's settings, and the parts of the schema that no single route owns."""

import json
from http import HTTPStatus
from typing import Any

from faceup_engine.variants import GAMES

_INTRODUCTION = """\
Play solitaire on the same deals as everyone. To try it here, run **POST /players**, paste the token
into **Authorize**, then run **POST /attempts** and send one of its `legal_moves` to
**POST /attempts/{id}/moves**. On a site that is by invitation only, get the token from
[your profile](/profile) instead.

Times are UTC and durations are whole milliseconds. A daily's date follows the site's own time zone.
An unknown field in a body is refused.
Every error reads `{"error": {"code", "message"}}`; a wrong method is `405 method_not_allowed`.
Replies may gain fields, so ignore those that you do not know.
"""
_TAGS = {
    "Players": ("players", "me", "guests", "reports"),
    "Play": ("attempts", "games", "deals"),
    "Dailies and leaderboards": ("dailies", "leaderboards"),
    "Races": ("races", "race-codes", "queues", "ladders"),
    "Clubs": ("clubs", "invitations"),
    "Tournaments": ("tournaments",),
    "Seasons": ("seasons",),
    "Fair play": ("fair-play",),
    "Puzzles": ("puzzles",),
    "Replays": ("replays",),
    "Analysis": ("analysis",),
    "Tokens and bots": ("tokens", "bots"),
}
_PATH_PARAMETERS: dict[str, dict[str, Any]] = {
    "game": {"schema": {"type": "string", "enum": list(GAMES)}},
    "date": {"description": "`today`, or a date such as 2026-12-25.", "example": "today"},
    "period": {
        "description": "`today`, a date, `2026-W52`, `2026-12` or `all`.",
        "example": "today",
    },
    "seed": {"example": "1"},
    "scope": {"description": "`site`, or a club's or a tournament's id.", "example": "site"},
}
_TOKEN = {"type": "http", "scheme": "bearer", "description": "From POST /players."}

SETTINGS: dict[str, Any] = {
    "OAS_VERSION": "3.1.0",
    "TITLE": "FaceUp API",
    "VERSION": "1",
    "DESCRIPTION": _INTRODUCTION,
    "LICENSE": {"name": "MIT"},
    "SERVERS": [{"url": "/api/v1"}],
    "SERVE_URLCONF": "config.api",
    "SCHEMA_PATH_PREFIX": "/",
    "SORT_OPERATIONS": False,
    "TAGS": [{"name": name} for name in _TAGS],
    "APPEND_COMPONENTS": {"securitySchemes": {"token": _TOKEN}},
    "AUTHENTICATION_WHITELIST": [],
    "COMPONENT_SPLIT_PATCH": False,
    "ENFORCE_NON_BLANK_FIELDS": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["config.openapi.finish"],
}


def finish(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    components = result["components"]["schemas"]
    for component in components.values():
        for field in component["properties"].values():
            field.pop("x-spec-enum-id", None)
    for path, operations in result["paths"].items():
        for operation in operations.values():
            operation["tags"] = [tag for tag, roots in _TAGS.items() if path.split("/")[1] in roots]
            operation["security"] = [{"token": []}, *operation.get("security", [])]
            for parameter in operation.get("parameters", []):
                parameter["schema"].pop("x-spec-enum-id", None)
                if parameter["in"] == "path":
                    parameter.update(_PATH_PARAMETERS.get(parameter["name"], {}))
            for content in operation.get("requestBody", {}).get("content", {}).values():
                name = content["schema"]["$ref"].rpartition("/")[2]
                components[name]["additionalProperties"] = False
                _describe_defaults(components[name])
            _share_errors(operation["responses"], result["components"].setdefault("responses", {}))
    return result


def _describe_defaults(body: dict[str, Any]) -> None:
    """In words, since type generators take a field that has a default to be required."""
    for field in body["properties"].values():
        if (default := field.pop("default", None)) not in (None, ""):
            about = field.get("description", "")
            field["description"] = f"{about} By default `{json.dumps(default)}`.".strip()


def _share_errors(responses: dict[str, Any], shared: dict[str, Any]) -> None:
    for status in sorted(responses):
        response = responses.pop(status)
        if int(status) < HTTPStatus.BAD_REQUEST:
            responses[status] = {**response, "description": HTTPStatus(int(status)).phrase}
        else:
            name = response["description"].replace("`", "").replace(" ", "-")
            shared[name] = response
            responses[status] = {"$ref": f"#/components/responses/{name}"}
