"""A person in place of the assistant.

`asking` puts a conversation in the inbox, `holding` keeps the assistant quiet, `desk` is what staff
do, `history` is what the model learns afterwards, and `watch` is the background work.
"""
