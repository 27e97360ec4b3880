"""Account linking: a visitor signs in at the operator's provider. See docs/system-scenes.md."""
