import pytest

from cards.design import Design
from cards.fields import Field
from cards.models import CardTemplate


@pytest.fixture
def publish(db):
    """Publishes a card from its tabs and fields, each field a type or a `Field`."""

    def publish(tabs, key="demo", **fields):
        specs = tuple(f if isinstance(f, Field) else Field(name, f) for name, f in fields.items())
        template = CardTemplate.objects.filter(key=key).first() or CardTemplate(key=key, name=key)
        template.take_design(Design(specs, tabs if isinstance(tabs, dict) else {"text": tabs}))
        template.save()
        return template.publish()

    return publish
