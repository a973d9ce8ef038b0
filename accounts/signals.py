from django.dispatch import Signal

# Sent with `player_ids`, by a transaction that has locked those players and nothing else, and will
# delete or merge them. Higher apps take their locks now: club, tournament, entrant, attempt.
players_locked = Signal()

# Sent with `guest` and `account`, inside the transaction that then marks the guest as deleted.
# Receivers move what is still in use, and leave a long history to `history_merging`.
guest_merging = Signal()

# Sent with `guest` and `account_id`, outside any transaction, before the rest of the guest is
# erased. Each batch must take `players.lock(account_id)`. After a crash it is sent again.
history_merging = Signal()

# Sent with `players`, inside the short transaction that marks them as deleted.
players_leaving = Signal()

# Sent with `player`, outside any transaction, before all that still points at a deleted player is
# erased. After a crash it is sent again.
history_erasing = Signal()
