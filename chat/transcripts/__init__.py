"""Conversations as staff read them.

`search` indexes and finds their words, `pages` cuts one into pages, and `traces` says what
happened behind each reply.
"""
