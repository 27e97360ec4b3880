from django.dispatch import Signal

# Sent with `reply`, inside the transaction that stores how it ended.
reply_ended = Signal()
