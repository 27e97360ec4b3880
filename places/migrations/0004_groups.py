from django.db import migrations

from places.groups import DEPENDENCIES, create_groups

EDITING = [
    f"{verb}_{model}"
    for verb in ("add", "change", "delete", "view")
    for model in ("place", "photo", "category", "area", "holiday", "searchmiss")
]


class Migration(migrations.Migration):
    dependencies = [("places", "0003_city_counts"), *DEPENDENCIES]
    operations = [create_groups("places", {"Catalog editors": EDITING})]
