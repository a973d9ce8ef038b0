"""The hosting manual's own lines for backups and restores, when FaceUp's command fails."""

import re
import subprocess

import pytest

from tests.support.tools import ROOT

BLOCKS = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/hosts/hosting.md").read_text(), re.S)
# Each program notes its arguments. A backup or a restore does part of its work, and may fail.
PROGRAMS = """
pretend() {
  echo "$*" >> calls
  case "$*" in
    *"backup -") echo "$BACKUP"; [ "$BACKUP" = whole ] ;;
    *restore*) mkdir -p lib/faceup; false ;;
  esac
}
faceup() { pretend "$@"; }; faceup-manage() { pretend "$@"; }
docker() { pretend "$@"; }; systemctl() { pretend "$@"; }
date() { echo 1; }
"""


def follow(block, folder, backup=""):
    for name in ("backups", "lib/faceup"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    script = f"BACKUP={backup}\n{PROGRAMS}{block.replace('/var/', './')}"
    subprocess.run(["bash", "-c", script], cwd=folder, capture_output=True)


def blocks_with(words, count):
    found = [block for block in BLOCKS if words in block]
    assert len(found) == count
    return pytest.mark.parametrize("block", found, ids=range(count))


@blocks_with("backup - >", 2)
def test_a_failed_backup_leaves_the_last_good_one(block, tmp_path):
    follow(block, tmp_path, "whole")
    follow(block, tmp_path, "half")
    assert [file.read_text() for file in tmp_path.rglob("*.zip")] == ["whole\n"]


@blocks_with("manage restore", 4)
def test_a_failed_restore_starts_nothing_and_leaves_the_data_in_place(block, tmp_path):
    for name in ("faceup.zip", "backups/faceup-1.zip", "lib/faceup/data"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    follow(block, tmp_path)
    assert "restore" in (tmp_path / "calls").read_text().splitlines()[-1]
    assert (tmp_path / "lib/faceup/data").exists()


def test_git_ignores_what_holds_the_key(tmp_path):
    secret = ["faceup.zip", "deploy/a.zip.part", "site/secret-key", "site/faceup.sqlite3-wal"]
    kept = [".env.example", "tests/upgrades/releases/9.0/sqlite.zip"]
    (tmp_path / ".gitignore").write_text((ROOT / ".gitignore").read_text())
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    ignored = subprocess.check_output(["git", "check-ignore", *secret, *kept], cwd=tmp_path)
    assert ignored.decode().split() == secret
