from django.dispatch import Signal

# Sent with `attempt`, once a change to it is committed.
attempt_changed = Signal()
