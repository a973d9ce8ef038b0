class BackupFailed(Exception):
    """A backup or a restore that did not happen. The message says why, in a host's words."""


class CannotStart(SystemExit):
    """An exit, so that a server, a worker and a command all stop with this one line."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"faceup: {problem}")
