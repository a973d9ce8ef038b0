"""The linters really refuse what the oldest supported browsers lack, and stray type."""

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
OFF_THE_SCALE = [
    "a { font-size: 0.9rem; }",
    "a { font-size: 13px; }",
    "a { font-size: clamp(1rem, 5vw, 2rem); }",
    "a { font-family: Georgia, serif; }",
    "a { font: 1rem serif; }",
    "a { font-weight: 600; }",
    "a { line-height: normal; }",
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


def test_css_that_is_too_new_or_off_the_type_scale_is_refused():
    lines = [*NEW_CSS, *OFF_THE_SCALE, "a:has(b) { height: 100dvh; font-size: var(--text-s); }"]
    options = ["--stdin-filename", "pages/static/css/new.css", "--formatter", "json"]
    warnings = report("stylelint", lines, *options)["warnings"]
    assert {lines[warning["line"] - 1] for warning in warnings} == {*NEW_CSS, *OFF_THE_SCALE}


def test_javascript_that_is_too_new_is_refused():
    lines = [*NEW_JS, "[1].findLast(String).at(-1);"]
    options = ["--stdin-filename", "pages/static/js/new.js", "--format", "json"]
    messages = report("eslint", lines, *options)["messages"]
    assert {lines[message["line"] - 1] for message in messages} == set(NEW_JS)
