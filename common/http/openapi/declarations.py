"""A TypedDict's fields, with the docstring under each, which Python keeps only in the source."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import (
    Annotated,
    Any,
    NamedTuple,
    NotRequired,
    Required,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from common.http.replies import ADDED_FIELDS


class Field(NamedTuple):
    hint: Any
    is_required: bool
    description: str


def declared_fields(json_type: Any) -> dict[str, Field]:
    """Its bases' fields, then its own, then those that higher apps add."""
    source = _classes_in(json_type.__module__).get(json_type.__name__)
    fields: dict[str, Field] = {}
    for base in _bases(json_type, source):
        fields |= declared_fields(base)
    docstrings = _docstrings(source)
    for name, hint in get_type_hints(json_type, include_extras=True).items():
        description = docstrings.get(name) or (fields[name].description if name in fields else "")
        while get_origin(hint) in (Annotated, NotRequired, Required):
            # A key that is not a Python name can have no docstring, so is `Annotated` with one.
            hint, *notes = get_args(hint)
            description = " ".join(notes) or description
        fields[name] = Field(hint, name in json_type.__required_keys__, description)
    for added in ADDED_FIELDS[json_type]:
        fields |= declared_fields(added)
    return fields


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    statements = ast.parse(inspect.getsource(sys.modules[module])).body
    return {each.name: each for each in statements if isinstance(each, ast.ClassDef)}


def _bases(json_type: type, source: ast.ClassDef | None) -> list[type]:
    """Before Python 3.12, a TypedDict does not remember them."""
    names = [ast.unparse(base).partition("[")[0] for base in source.bases] if source else []
    bases = (attrgetter(name)(sys.modules[json_type.__module__]) for name in names)
    return [base for base in bases if is_typeddict(base)]


def _docstrings(source: ast.ClassDef | None) -> dict[str, str]:
    docstrings = {}
    for pair in pairwise(source.body if source else []):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docstrings[name] = " ".join(text.split())
    return docstrings
