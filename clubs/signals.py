from django.dispatch import Signal

# Sent with `club`, `player` and `since` (when they were admitted), inside the transaction in which
# a member leaves or is put out.
membership_ended = Signal()
# Sent with `club`, which is locked, inside the transaction that marks it as deleted.
club_closing = Signal()
