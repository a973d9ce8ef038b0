from django.dispatch import Signal

# Sent with `attempt` and `is_scripted`, once a change to it is committed.
attempt_changed = Signal()
