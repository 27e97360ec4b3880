from django.db import migrations

from places.groups import DEPENDENCIES, create_groups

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


class Migration(migrations.Migration):
    dependencies = [("agents", "0002_trial_cards"), *DEPENDENCIES]
    operations = [create_groups("agents", GROUPS)]
