from django.db import migrations

from places.groups import DEPENDENCIES, create_groups

GROUPS = {"Front desk": ["view_booking", "change_booking", "view_action", "change_action"]}


class Migration(migrations.Migration):
    dependencies = [("chat", "0001_initial"), *DEPENDENCIES]
    operations = [create_groups("chat", GROUPS)]
