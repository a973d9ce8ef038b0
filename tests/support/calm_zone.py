"""A time zone in which the day will not turn while the tests run. As a script, prints its name."""

from datetime import UTC, datetime


def calm_zone(now):
    """Its midnight is an hour or more away, before and after.

    Its date is not UTC's, so a test that confuses the two fails at any hour, and not at one only.
    """
    return "Etc/GMT+12" if now.hour < 11 else "Etc/GMT-14"


if __name__ == "__main__":
    print(calm_zone(datetime.now(UTC)))
