"""What the project's files hold. A field that is not declared here is listed as left out."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, RootModel, model_validator
from pydantic.alias_generators import to_camel

from agents.design.parts import Prose as Text


class Shape(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, coerce_numbers_to_str=True, extra="allow"
    )

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            return {name: value for name, value in fields.items() if value is not None}
        return {} if fields is None else fields


def unknown_fields(value: Any) -> Iterator[str]:
    """Only those that hold something."""
    if isinstance(value, Shape):
        yield from (name for name, held in (value.model_extra or {}).items() if held)
        yield from unknown_fields([getattr(value, name) for name in type(value).model_fields])
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from unknown_fields(item)


# Prompts


class Variant(Shape):
    speech: Text = ""
    text: Text = ""


class Simple(Shape):
    variants: list[Variant] = []


class Titled(Shape):
    title: Text = ""


class PromptResponse(Shape):
    first_simple: Simple = Simple()
    content: dict[str, Any] = {}
    last_simple: Simple = Simple()
    suggestions: list[Titled] = []
    link: dict[str, Any] = {}
    override: bool = False


class Capabilities(Shape):
    capabilities: list[Text] = []


class Selector(Shape):
    surface_capabilities: Capabilities = Capabilities()


class Candidate(Shape):
    selector: Selector = Selector()
    prompt_response: PromptResponse = PromptResponse()


class StaticPrompt(Shape):
    candidates: list[Candidate] = []


class Bundle(RootModel[dict[str, Text | list[Text]] | None]):
    model_config = ConfigDict(coerce_numbers_to_str=True)


# Scenes


class EventHandler(Shape):
    webhook_handler: Text = ""
    static_prompt: StaticPrompt = StaticPrompt()
    static_prompt_name: Text = ""


class Event(Shape):
    handler: EventHandler = EventHandler()
    transition_to_scene: Text = ""


class ConditionalEvent(Event):
    condition: Text = ""


class IntentEvent(Event):
    intent: Text = ""


class TypeName(Shape):
    name: Text = ""
    list: bool = False


class SlotPrompts(Shape):
    initial_prompt: EventHandler = EventHandler()
    no_match_prompt1: EventHandler | None = None
    no_match_prompt2: EventHandler | None = None
    no_match_final_prompt: EventHandler | None = None
    no_input_prompt1: EventHandler | None = None
    no_input_prompt2: EventHandler | None = None
    no_input_final_prompt: EventHandler | None = None


class CommitBehavior(Shape):
    write_session_param: Text = ""


class DefaultValue(Shape):
    session_param: Text = ""
    constant: Any = None


class Slot(Shape):
    name: Text = ""
    type: TypeName = TypeName()
    required: bool = False
    prompt_settings: SlotPrompts = SlotPrompts()
    commit_behavior: CommitBehavior = CommitBehavior()
    default_value: DefaultValue = DefaultValue()
    config: Any = None


class Scene(Shape):
    on_enter: EventHandler = EventHandler()
    conditional_events: list[ConditionalEvent] = []
    slots: list[Slot] = []
    on_slot_updated: EventHandler = EventHandler()
    intent_events: list[IntentEvent] = []


# Intents and types


class SetName(Shape):
    entity_set: Text = ""


class SetNames(Shape):
    entity_set_references: list[SetName] = []


class Parameter(Shape):
    name: Text = ""
    type: TypeName = TypeName()
    entity_set_references: SetNames = SetNames()


class Intent(Shape):
    parameters: list[Parameter] = []
    training_phrases: list[Text] = []


class Entity(Shape):
    synonyms: list[Text] = []
    regular_expressions: list[Text] = []


class Entities(Shape):
    entities: dict[str, Entity] = {}
    match_type: Text = ""
    accept_unknown_values: bool = False


class Type(Shape):
    synonym: Entities = Entities()
    regular_expression: Entities | None = None
    free_text: Shape | None = None
    exclusions: list[Text] = []


class Member(Shape):
    id: Text = ""


class EntitySet(Shape):
    entities: list[Member] = []


# The project


class Named(Shape):
    name: Text = ""


class Endpoint(Shape):
    base_url: Text = ""
    http_headers: dict[str, Any] = {}
    endpoint_api_version: Any = None


class Webhook(Shape):
    handlers: list[Named] = []
    https_endpoint: Endpoint = Endpoint()
    inline_cloud_function: Any = None


class Engagement(Titled):
    push_notification: Any = None
    daily_update: Any = None


class Action(Shape):
    engagement: Engagement = Engagement()


class Actions(Shape):
    custom: dict[str, Action] = {}


class Theme(Shape):
    primary_color: Text = ""


class Listing(Shape):
    display_name: Text = ""
    small_logo_image: Text = ""
    theme_customization: Theme = Theme()


class Settings(Shape):
    project_id: Any = None
    default_locale: Text = "en"
    localized_settings: Listing = Listing()
