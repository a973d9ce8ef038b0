"""The linters really refuse what the oldest supported browsers lack."""

import json
import shutil
import subprocess

from tests.support.tools import ROOT, require

NEW_CSS = [
    "a { color: light-dark(#000, #fff); }",
    ":root { --ink: light-dark(#000, #fff); }",
    "a { color: color-mix(in srgb, red, blue); }",
    "a { color: rgb(from red r g b); }",
    "a { overflow: clip; }",
    "a { width: 3cqw; }",
    "a { text-wrap: balance; }",
    "a { b { color: red; } }",
    "a:user-invalid { color: red; }",
    "@container (min-width: 3px) { a { color: red; } }",
    "@media (width > 3px) { a { color: red; } }",
]
NEW_JS = [
    "AbortSignal.timeout(3);",
    "URL.canParse('');",
    "document.title.split('').toSorted();",
    "/(?<=a)b/.test('');",
    "Object.groupBy([], String);",
    "Promise.withResolvers();",
    "requestIdleCallback(String);",
    "crypto.randomUUID();",
]


def report(linter, lines, *options):
    program = require(shutil.which(linter, path=ROOT / "node_modules/.bin"), f"{linter} (npm ci)")
    command = [program, "--stdin", *options]
    done = subprocess.run(command, input="\n".join(lines), cwd=ROOT, capture_output=True, text=True)
    return json.loads(done.stdout or done.stderr)[0]


def test_css_that_is_too_new_is_refused():
    lines = [*NEW_CSS, "a:has(b) { height: 100dvh; }"]
    warnings = report("stylelint", lines, "--formatter", "json")["warnings"]
    assert {lines[warning["line"] - 1] for warning in warnings} == set(NEW_CSS)


def test_javascript_that_is_too_new_is_refused():
    lines = [*NEW_JS, "[1].findLast(String).at(-1);"]
    options = ["--stdin-filename", "pages/static/js/new.js", "--format", "json"]
    messages = report("eslint", lines, *options)["messages"]
    assert {lines[message["line"] - 1] for message in messages} == set(NEW_JS)
