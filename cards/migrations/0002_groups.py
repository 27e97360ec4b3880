from django.db import migrations

from places.groups import DEPENDENCIES, create_groups

EDITING = ["add_cardtemplate", "change_cardtemplate", "view_cardtemplate", "view_cardproblem"]
PUBLISHING = ["publish_cardtemplate", "delete_cardtemplate", "delete_cardproblem"]
GROUPS = {"Card editors": EDITING, "Card publishers": EDITING + PUBLISHING}


class Migration(migrations.Migration):
    dependencies = [("cards", "0001_initial"), *DEPENDENCIES]
    operations = [create_groups("cards", GROUPS)]
