"""Follows a guide as its reader would. Installs use it too, so it needs no library."""

import json
import os
import re
import subprocess

_NEXT_STEP = "====\n"


def blocks(text, language):
    """Each fenced block, after the paragraph that leads into it."""
    return re.findall(rf"((?:[^\n]+\n)*)\n```{language}\n(.*?)```", text, re.DOTALL)


def save_files(text, folder):
    for lead, code in blocks(text, "(?:python|js)"):
        (folder / re.search(r"`(\w+\.(?:py|mjs))`", lead)[1]).write_text(code)


def follow(text, site_url, programs, folder, **settings):
    """Saves the guide's files and runs its commands. Returns what each block printed.

    Only the site's address is changed.
    """
    text = text.replace("http://127.0.0.1:8000", site_url)
    save_files(text, folder)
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


def after_install(text):
    return re.split(r"```sh\npip install .*\n```", text, maxsplit=1)[1]


def no_tokens(folder):
    return {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder), "FACEUP_TOKEN": ""}


def follow_lab_guide(text, site_url, programs, folder):
    compared, verified, raced = follow(text, site_url, programs, folder, **no_tokens(folder))
    ((_, shown), *_) = blocks(text, "text")
    untimed = [re.sub(r"\s+(?:[\d.]+ m?s|Time)\b", "", each) for each in (compared, shown)]
    assert untimed[0] == untimed[1], compared
    assert "Verified 200 games" in verified, verified
    assert re.search(r"Finished in place [12] of 2", raced), raced
    assert (folder / "report.html").read_text().startswith("<!doctype html>")


def follow_gymnasium_guide(text, programs, folder):
    *_install, episode, compared = follow(text, "", programs, folder)
    assert re.fullmatch(r" +Home: .*\n(?:.*: .*\n){9}\d+ cards home\n", episode), episode
    assert re.search(r"^agent.py:play +\d+/10 .* 0$", compared, re.MULTILINE), compared


def follow_bot_guide(text, site_url, programs, folder):
    """Its bots cannot win every deal: the dailies must be Baker's Dozen 1 and draw-one 3."""
    printed = follow(text, site_url, programs, folder, **no_tokens(folder))
    if "node bot.mjs" in text:  # the first release's guide has none
        in_javascript = printed.pop(6)
        assert re.fullmatch(r"won after \d+ moves\n", in_javascript), in_javascript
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
