"""Clients were generated from the released schema, so today's must still say all that it said."""

import json
from pathlib import Path

from tests.api.described import schema

# Its routes and components, without descriptions and examples. Never edit it.
RELEASED = json.loads(Path(__file__).with_name("released-schema.json").read_text())
# These would let in what a released client does not expect, or refuse what it sends.
NEVER_GAINED = {"nullable", "format", "minimum", "maximum", "minLength", "maxLength", "pattern"}


def losses(released, today, at=""):
    if isinstance(released, dict) and isinstance(today, dict):
        gained = set() if at.endswith("/properties") else today.keys() - released.keys()
        yield from (f"{at}/{key} is new" for key in gained & NEVER_GAINED)
        for key, value in released.items():
            yield from losses(value, today.get(key), f"{at}/{key}")
    elif isinstance(released, list) and isinstance(today, list):
        for item in released:
            if all(any(losses(item, each)) for each in today):
                yield f"{at} lacks {item}"
    elif released != today:
        yield f"{at} was {released}, and is {today}"


def as_openapi_3_0(node):
    """The released schema is in that version's words for a value that may be null."""
    if isinstance(node, list):
        return [*map(as_openapi_3_0, node)]
    if not isinstance(node, dict):
        return node
    node = {key: as_openapi_3_0(value) for key, value in node.items()}
    if isinstance(node.get("type"), list):
        (node["type"],), node["nullable"] = {*node["type"]} - {"null"}, True
    if {"type": "null"} in node.get("oneOf", ()):
        kinds = [kind for kind in node.pop("oneOf") if kind != {"type": "null"}]
        node |= {"oneOf" if kinds[1:] else "allOf": kinds, "nullable": True}
    return node


def test_no_route_name_field_or_type_is_lost():
    assert [*losses(RELEASED, as_openapi_3_0(schema()))] == []


def test_no_body_needs_more_than_it_did():
    today = schema()["components"]["schemas"]
    for name, released in RELEASED["components"]["schemas"].items():
        if released.get("additionalProperties") is False:
            assert today[name].get("required") == released.get("required"), name
