import logging
import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandParser, call_command

from chat.management.commands.serve import port_number
from places.sample import load_sample


class Command(BaseCommand):
    help = "Sets up a database, places and a staff user, then serves on this machine only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000)
        parser.add_argument("--places", metavar="FILE", help="import this in place of the sample")

    def handle(self, *args: Any, port: int, places: str | None, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if places:
            call_command("import_places", places, stdout=self.stdout)
        elif count := load_sample():
            self.stdout.write(f"Loaded {count} sample places.")
        self.provide_staff_user(f"http://127.0.0.1:{port}/admin/")
        if not settings.LLM_BASE_URL:
            self.stdout.write("LLM_BASE_URL is not set, so the built-in guide answers.")
        logging.disable(logging.INFO)  # so that the password stays on the screen
        call_command("serve", port=port, stdout=self.stdout)

    def provide_staff_user(self, admin_url: str) -> None:
        users = get_user_model().objects
        if user := users.filter(is_superuser=True).first():
            name = user.get_username()
            self.stdout.write(f"Admin: {admin_url} (forgotten? `placard changepassword {name}`)")
        else:
            password = secrets.token_urlsafe(12)
            users.create_superuser("admin", password=password)
            self.stdout.write(
                f"Admin: {admin_url}  user: admin  password: {password}  (shown once)"
            )
