"""Ready-made groups. They are made once, so staff may change, rename or delete them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db import migrations

DEPENDENCIES = [
    ("auth", "0012_alter_user_first_name_max_length"),
    ("contenttypes", "0002_remove_content_type_name"),
]


def create_groups(app_label: str, groups: Mapping[str, Sequence[str]]) -> migrations.RunPython:
    """A migration's operation, from each group's name and the codenames of its permissions."""

    def create(apps: Any, schema_editor: Any) -> None:
        # Django would create the permissions only after the last migration.
        create_permissions(installed_apps.get_app_config(app_label), verbosity=0, apps=apps)
        own = apps.get_model("auth.Permission").objects.filter(content_type__app_label=app_label)
        for name, codenames in groups.items():
            group, _created = apps.get_model("auth.Group").objects.get_or_create(name=name)
            group.permissions.add(*own.filter(codename__in=codenames))

    return migrations.RunPython(create, migrations.RunPython.noop)
