"""Follows a guide as its reader would. Installs use it too, so it needs no library."""

import json
import os
import re
import subprocess

_NEXT_STEP = "====\n"


def blocks(text, language):
    """Each fenced block, after the paragraph that leads into it."""
    return re.findall(rf"((?:[^\n]+\n)*)\n```{language}\n(.*?)```", text, re.DOTALL)


def follow(text, site_url, programs, folder, **settings):
    """Saves the guide's files and runs its commands. Returns what each block printed.

    Only the site's address is changed.
    """
    text = text.replace("http://127.0.0.1:8000", site_url)
    for lead, code in blocks(text, "python"):
        (folder / re.search(r"`(\w+\.py)`", lead)[1]).write_text(code)
    script = f"echo {_NEXT_STEP}".join(code for _, code in blocks(text, "sh"))
    environment = {
        **os.environ,
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        **settings,
    }
    command = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.split(_NEXT_STEP)


def follow_bot_guide(text, site_url, programs, folder):
    """Its small bot cannot win every deal, so the site's Baker's Dozen daily must be seed 1."""
    no_tokens = {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder), "FACEUP_TOKEN": ""}
    printed = follow(text, site_url, programs, folder, **no_tokens)
    reference_bot, _, legal, undone, ranked, beam, duel, *matches, house = printed
    assert "Rank 1 by time" in reference_bot, reference_bot
    assert json.loads(legal)
    assert json.loads(undone) == {"version": 2, "moves": 0, "undos": 1}, undone
    win, row = map(json.loads, ranked.splitlines())
    assert (win["status"], row["player"]["name"], row["moves"]) == ("won", "Curly", win["moves"])
    assert re.fullmatch(r"won in \d+ moves, rank [123]\n", beam), beam
    assert len(re.findall(r"place [12]: .*, (?:won|resigned), \d+ cards home", duel)) == 2, duel
    for match in matches:  # the first release's guide has none
        assert len(re.findall(r"rank [12]: .*, [012] wins", match)) == 2, match
    assert "Finished in place 1 of 2." in house, house
