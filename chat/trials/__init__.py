"""Conversations with a draft. Only staff hold them, and their effects are simulated.

`starting` opens one, `observing` reads what its replies came to, `testing` compares that with a
test's expectations, and `recording` makes a test of it.
"""
