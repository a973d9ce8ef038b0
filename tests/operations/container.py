"""A throw-away Debian machine with a real systemd, and no network but its own loopback.

It borrows this machine's /usr, the checkout and the tests' Python and libraries, all read-only.
"""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from tests.support import stack
from tests.support.tools import ROOT, eventually, require, script

_PYTHON = "python{}.{}".format(*sys.version_info)
_HIERARCHIES = ("/sys/fs/cgroup", "/sys/fs/cgroup/unified", "/sys/fs/cgroup/systemd")
_FILES = {
    "etc/passwd": "root:x:0:0::/root:/bin/sh\n",
    "etc/group": "root:x:0:\n",
    "etc/hosts": "127.0.0.1 localhost\n",
    "etc/ld.so.conf": "/opt/python/lib\n",
    "opt/faceup/venv/pyvenv.cfg": "home = /opt/python/bin\n",
    f"opt/faceup/venv/lib/{_PYTHON}/site-packages/faceup.pth": (
        "/opt/faceup/source\n/opt/faceup/source/sdk\n/opt/faceup/libraries\n"
    ),
    "etc/machine-id": "f" * 32 + "\n",  # or it would be a first boot, and ask questions
    "etc/systemd/system/caddy.service": (
        "[Service]\nType=notify\nEnvironment=HOME=/var/lib/caddy\n"
        "ExecStart=/opt/caddy run --config /etc/caddy/Caddyfile\n"
    ),
}


class Container:
    def __enter__(self):
        require(shutil.which("systemd-nspawn"), "systemd-container")
        require(os.geteuid() == 0, "A way to be root")
        caddy = require(shutil.which("caddy"), "Caddy")
        folder = stack.scratch_folder()
        self.root, self.log, self.groups = folder / "root", folder / "console.log", []
        self._lay_out()
        mounts = {
            "/usr": "/usr",
            f"{sys.base_prefix}/.": "/opt/python",
            ROOT: "/opt/faceup/source",
            sysconfig.get_path("purelib"): "/opt/faceup/libraries",
            Path(caddy).resolve(): "/opt/caddy",
        }
        command = [
            *("systemd-nspawn", "--boot", "--private-network", "--register=no"),
            *("--console=pipe", "--link-journal=no", "--tmpfs=/usr/local/sbin"),
            *(f"--directory={self.root}", f"--machine=faceup-{os.getpid()}"),
            *(f"--bind-ro={source}:{target}" for source, target in mounts.items()),
        ]
        if not Path("/run/systemd/system").exists():
            command = self._in_groups_of_its_own([*command, "--keep-unit"])
        # Debian's own default. On the older control groups, a container cannot see one empty.
        environment = {"PATH": os.environ["PATH"], "SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"}
        with self.log.open("w") as log:
            self.nspawn = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            self.init = eventually(self._booted_init)
            eventually(lambda: self.succeeds("systemctl is-active multi-user.target"), 60)
            self.run("ldconfig")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for child in self._children():
            os.kill(child, signal.SIGKILL)  # the end of its init ends all that is inside
        self.nspawn.wait(30)
        for group in self.groups:
            for folder, _, _ in os.walk(group, topdown=False):
                with suppress(OSError):
                    Path(folder).rmdir()

    def run(self, commands):
        """As root, in a shell that stops at the first failure."""
        done = self._shell(commands)
        assert done.returncode == 0, done.stdout + done.stderr + self.journal()
        return done.stdout.strip()

    def succeeds(self, commands):
        return self._shell(commands).returncode == 0

    def journal(self):
        return self._shell("journalctl --unit faceup --output cat").stdout

    def _shell(self, commands):
        path = "/usr/local/sbin:/usr/sbin:/usr/bin:/opt/faceup/venv/bin"
        return subprocess.run(
            ["nsenter", f"--target={self.init}", "--all", "/bin/sh", "-ec", commands],
            env={"PATH": path, "HOME": "/root"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=240,
        )

    def _lay_out(self):
        for name in ("usr", "root", "var/backups", "etc/caddy", "opt/faceup/venv/bin"):
            (self.root / name).mkdir(parents=True)
        for name in ("bin", "sbin", "lib", "lib64"):
            (self.root / name).symlink_to(f"usr/{name}")
        for name, text in _FILES.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)
        shutil.copy("/etc/os-release", self.root / "etc")
        venv = self.root / "opt/faceup/venv"
        (venv / "bin/python").symlink_to(f"/opt/python/bin/{_PYTHON}")
        launcher = Path(shutil.copy(script("faceup"), venv / "bin"))
        code = launcher.read_text().partition("\n")[2]
        launcher.write_text(f"#!/opt/faceup/venv/bin/python\n{code}")

    def _in_groups_of_its_own(self, command):
        """With no systemd outside to give it a scope, two containers would share control groups."""
        for hierarchy in map(Path, _HIERARCHIES):
            if (hierarchy / "cgroup.procs").exists():
                self.groups.append(hierarchy / f"faceup-test-{os.getpid()}")
                self.groups[-1].mkdir()
        joins = "".join(f"echo $$ > {group}/cgroup.procs; " for group in self.groups)
        return ["/bin/sh", "-ec", f'{joins}exec "$@"', "sh", *command]

    def _children(self):
        found = subprocess.run(["pgrep", "-P", str(self.nspawn.pid)], capture_output=True)
        return [*map(int, found.stdout.split())] if self.nspawn.poll() is None else []

    def _booted_init(self):
        assert self.nspawn.poll() is None, self.log.read_text()
        for child in self._children():
            with suppress(OSError):
                if Path(f"/proc/{child}/comm").read_text() == "systemd\n":
                    return child
        return None
