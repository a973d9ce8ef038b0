"""How long what nobody uses is kept. The clean-up and the privacy page both read it."""

from datetime import timedelta

KEPT_FOR = timedelta(days=30)
UNPLAYED_EVENTS_KEPT_FOR = timedelta(days=7)
