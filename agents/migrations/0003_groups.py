"""Ready-made groups. They are made once, so staff may change, rename or delete them."""

from typing import Any

from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db import migrations

EDITING = ["add_agent", "change_agent", "view_agent", "view_connection", "view_secret"]
PUBLISHING = ["publish_agent", "delete_agent"]
CREDENTIALS = [
    f"{verb}_{model}"
    for verb in ("add", "change", "delete", "view")
    for model in ("connection", "secret")
]
GROUPS = {
    "Agent editors": EDITING,
    "Agent publishers": EDITING + PUBLISHING,
    "Secret keepers": CREDENTIALS,
}


def create_groups(apps: Any, schema_editor: Any) -> None:
    # Django would create the permissions only after the last migration.
    create_permissions(installed_apps.get_app_config("agents"), verbosity=0, apps=apps)
    permissions = apps.get_model("auth.Permission").objects.filter(content_type__app_label="agents")
    for name, codenames in GROUPS.items():
        group, created = apps.get_model("auth.Group").objects.get_or_create(name=name)
        if created:
            group.permissions.set(permissions.filter(codename__in=codenames))


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0002_trial_cards"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [migrations.RunPython(create_groups, migrations.RunPython.noop)]
