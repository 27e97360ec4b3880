"""Replies being written. A run belongs to the server, and the database holds the truth.

`intake` stores requests, `leases` moves replies between states, `run` writes one reply,
`runner` supervises this process's runs, `peers` talks to other processes.
"""
