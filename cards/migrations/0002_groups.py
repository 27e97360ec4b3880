"""Ready-made groups. They are made once, so staff may change, rename or delete them."""

from typing import Any

from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db import migrations

EDITING = ["add_cardtemplate", "change_cardtemplate", "view_cardtemplate", "view_cardproblem"]
PUBLISHING = ["publish_cardtemplate", "delete_cardtemplate", "delete_cardproblem"]
GROUPS = {"Card editors": EDITING, "Card publishers": EDITING + PUBLISHING}


def create_groups(apps: Any, schema_editor: Any) -> None:
    # Django would create the permissions only after the last migration.
    create_permissions(installed_apps.get_app_config("cards"), verbosity=0, apps=apps)
    permissions = apps.get_model("auth.Permission").objects.filter(content_type__app_label="cards")
    for name, codenames in GROUPS.items():
        group, created = apps.get_model("auth.Group").objects.get_or_create(name=name)
        if created:
            group.permissions.set(permissions.filter(codename__in=codenames))


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("cards", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [migrations.RunPython(create_groups, migrations.RunPython.noop)]
