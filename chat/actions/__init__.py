"""Effects on the world: proposed by a turn, confirmed by the visitor, sent at most once.

`answers` reads what the visitor decided, `actor` carries it out for a run, `ledger` makes every
change of status, `bookings` is the built-in one, and `cards` is what the visitor sees.
"""
