"""Holds replies to the OpenAPI schema, read strictly: no field may go unmentioned."""

import json
from functools import cache

from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

from tests.support.tools import ROOT

SCHEMA_FILE = ROOT / "docs/openapi.yaml"


@cache
def schema():
    return json.loads(json.dumps(SchemaGenerator(urlconf="config.api").get_schema(public=True)))


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return schema()["components"][section][name]


def operation(route):
    return schema()["paths"][route.path][route.method.lower()]


def body_fields(route):
    content = operation(route).get("requestBody", {}).get("content")
    return resolved(content["application/json"]["schema"])["properties"] if content else {}


def query_fields(route):
    parameters = operation(route).get("parameters", [])
    return [each["name"] for each in parameters if each["in"] == "query"]


def faults(shape, value):
    errors = _validator(json.dumps(shape)).iter_errors(value)
    return [f"{error.json_path}: {error.message}" for error in errors]


@cache
def _validator(shape_as_json):
    checker = Draft202012Validator.FORMAT_CHECKER
    return Draft202012Validator(_strict(json.loads(shape_as_json)), format_checker=checker)


def assert_described(route, reply):
    responses, seen = operation(route)["responses"], (str(route), reply.body[:300])
    assert str(reply.status_code) in responses, (reply.status_code, *seen)
    response = resolved(responses[str(reply.status_code)])
    assert all(header in reply for header in response.get("headers", ())), seen
    if "content" not in response:
        assert not reply.body, seen
        return
    kind = reply["Content-Type"].partition(";")[0]
    assert kind in response["content"], (kind, *seen)
    value = json.loads(reply.body) if kind == "application/json" else reply.body.decode()
    assert faults(response["content"][kind]["schema"], value) == [], seen
    if reply.status_code >= 400:
        assert f"`{value['error']['code']}`" in response["description"], seen


def _strict(shape):
    """With every object closed."""
    shape = {**resolved(shape)}
    if "properties" in shape:
        shape["properties"] = {name: _strict(each) for name, each in shape["properties"].items()}
    for key in ("items", "additionalProperties"):
        if shape.get(key):
            shape[key] = _strict(shape[key])
    for key in ("allOf", "oneOf"):
        if key in shape:
            shape[key] = [*map(_strict, shape[key])]
    if shape.get("type") in ("object", ["object", "null"]) and not shape.get(
        "additionalProperties"
    ):
        shape["additionalProperties"] = False
    return shape
