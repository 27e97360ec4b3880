"""Notifications and daily updates, in the chat and by Web Push. See docs/system-scenes.md."""
