"""Writes small Actions Builder projects."""

from textwrap import dedent

import yaml

from agents import files
from tests.agents.scenes.playing import Play

MAIN = "custom/global/actions.intent.MAIN.yaml"


def write(folder, contents):
    for name, content in contents.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = yaml.safe_dump(content, allow_unicode=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def read(folder, contents):
    return files.read_path(write(folder / "shop" / "sdk", contents))


def playing(file, **options):
    return Play(yaml.safe_dump(file.design.document()), **options)


def prompt(*speeches, needs=(), **rest):
    """One candidate."""
    response = {"firstSimple": {"variants": [{"speech": speech} for speech in speeches]}, **rest}
    selector = {"surfaceCapabilities": {"capabilities": list(needs)}}
    return {"promptResponse": response, "selector": selector}


def says(*speeches, **rest):
    return {"staticPrompt": {"candidates": [prompt(*speeches, **rest)]}}


def greeting(*speeches, **rest):
    return {MAIN: {"handler": says(*speeches, **rest)}}


TEA_SHOP = {
    "settings/settings.yaml": "defaultLocale: en\nlocalizedSettings: {displayName: Tea shop}",
    MAIN: {
        "handler": {"webhookHandler": "greet", **says("Welcome!")},
        "transitionToScene": "Order",
    },
    "custom/global/actions.intent.CANCEL.yaml": "transitionToScene: actions.page.END_CONVERSATION",
    "custom/intents/actions.intent.MAIN.yaml": "{}",
    "custom/types/tea.yaml": """
        synonym:
          entities:
            green: {synonyms: [green, sencha]}
            black:
        """,
    "custom/scenes/Order.yaml": {
        "slots": [
            {
                "name": "tea",
                "type": {"name": "tea"},
                "required": True,
                "commitBehavior": {"writeSessionParam": "$$"},
                "promptSettings": {
                    "initialPrompt": says("Which tea?", suggestions=[{"title": "Green"}]),
                    "noMatchPrompt1": says("Green or black?"),
                },
            },
            {
                "name": "cups",
                "type": {"name": "actions.type.Number"},
                "required": True,
                "commitBehavior": {"writeSessionParam": "cup_count"},
                "promptSettings": {"initialPrompt": says("How many cups?")},
            },
        ],
        "conditionalEvents": [
            {
                "condition": 'scene.slots.status == "FINAL"',
                "handler": says("$session.params.cup_count of $session.params.tea."),
                "transitionToScene": "actions.scene.END_CONVERSATION",
            }
        ],
    },
    "webhooks/Fulfillment.yaml": "handlers: [{name: greet}]\ninlineCloudFunction: {a: b}",
}
