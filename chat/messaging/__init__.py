"""Zalo, Messenger and plain text: the same turn and the same filter, behind a webhook.

webhook → inbound: store, then merge a burst → the turn → composing: text and cards in parts
        → outbox: in order, with retries → the platform's adapter
"""
