import gc
import os
import sys
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # exports, in any locale
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"An environment variable cannot be used: {error}")
    try:
        _load_apps()
        execute_from_command_line()
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(
            f"The database cannot be used: {str(error).splitlines()[0]}\n"
            "Check DATABASE_URL or PLACARD_DATA_DIR, and run `placard migrate`."
        )


def _load_apps() -> None:
    """What they create stays to the end, so the collector is spared walking it again and again."""
    gc.disable()
    _load_rest_framework_alone()
    django.setup()
    gc.freeze()
    gc.enable()


def _load_rest_framework_alone() -> None:
    """It would load any of these that is installed, 15 MiB in all, for features we do not use."""
    hidden = {"django.contrib.postgres", "markdown", "pygments", "requests"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None fails an import
    import_module("rest_framework.compat")
    for name in hidden:
        del sys.modules[name]
