"""Reads the `sdk/` folder of a Google Actions Builder project. See docs/actions-builder.md."""

from agents.actions_builder.agent import read_project

__all__ = ["read_project"]
