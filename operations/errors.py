class BackupFailed(Exception):
    """A backup or a restore that did not happen. The message says why, in a host's words."""
