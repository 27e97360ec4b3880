from importlib.resources import files

import yaml

from cards.models import CardTemplate, CardVersion

PLACE_CARD = "place"


def provide_place_card() -> CardVersion:
    """The latest version of the place card, which is created and published if there is none."""
    design = yaml.safe_load(files(__name__).joinpath("place.yaml").read_bytes())
    template, _created = CardTemplate.objects.get_or_create(
        key=PLACE_CARD,
        defaults={name: design[name] for name in ("name", "description", "fields", "tabs")},
    )
    return template.versions.order_by("number").last() or template.publish()
