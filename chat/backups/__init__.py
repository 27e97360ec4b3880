"""One ZIP file with all that an installation has stored: database, uploads and keys."""

import json
import os
import shutil
import zipfile
import zlib
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from chat.backups import engines
from chat.serving.exclusivity import sole_use

_MANIFEST = "placard-backup.json"
_DATABASE = "database"
# Those that the environment can give instead, by their file in the data folder.
_KEY_VARIABLES = {"secret_key": "SECRET_KEY", "encryption_key": "PLACARD_ENCRYPTION_KEYS"}


def back_up(target: Path) -> None:
    """Safe while the server runs. The file appears whole or not at all, for its owner alone."""
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise CommandError("The database is empty. Check DATABASE_URL or PLACARD_DATA_DIR.")
    with TemporaryDirectory(dir=target.parent) as scratch:
        dump = Path(scratch, _DATABASE)
        engines.dump(dump)
        with (
            NamedTemporaryFile(dir=scratch, delete=False) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            manifest = {"database": connection.vendor, "migrations": migrations}
            archive.writestr(_MANIFEST, json.dumps(manifest))
            archive.write(dump, _DATABASE)
            for name, key in _keys().items():
                archive.writestr(f"keys/{name}", key)
            for path in filter(Path.is_file, Path(settings.MEDIA_ROOT).rglob("*")):
                archive.write(path, path.relative_to(settings.DATA_DIR), zipfile.ZIP_STORED)
        Path(draft.name).replace(target)


def restore(source: Path, *, replace: bool) -> list[str]:
    """Returns the environment variables that would hide a restored key."""
    with sole_use(), TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        unpacked = Path(scratch)
        _unpack(source, unpacked)
        if connection.introspection.table_names() and not replace:
            raise CommandError("This database is in use. Add --replace to overwrite all of it.")
        engines.load(unpacked / _DATABASE)
        keys = {path.name: path.read_text() for path in (unpacked / "keys").iterdir()}
        for path in (unpacked / "keys").iterdir():
            path.chmod(0o600)
        (unpacked / "keys").chmod(0o700)
        (unpacked / "uploads").mkdir(exist_ok=True)
        for folder in ("keys", "uploads"):
            shutil.rmtree(settings.DATA_DIR / folder, ignore_errors=True)
            (unpacked / folder).rename(settings.DATA_DIR / folder)
        call_command("migrate", verbosity=0)
    return [
        variable
        for name, variable in _KEY_VARIABLES.items()
        if (os.environ.get(variable) or keys[name]) != keys[name]
    ]


def _keys() -> dict[str, str]:
    stored = {path.name: path.read_text() for path in settings.DATA_DIR.glob("keys/*")}
    in_use = [settings.SECRET_KEY, ",".join(settings.ENCRYPTION_KEYS)]
    return stored | dict(zip(_KEY_VARIABLES, in_use, strict=True))


def _unpack(source: Path, folder: Path) -> None:
    """All of it is read and checked before anything is overwritten."""
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, KeyError):
        raise CommandError(f"{source} is damaged, or is not a Placard backup.") from None
    if manifest["database"] != connection.vendor:
        raise CommandError(
            f"This backup is of {manifest['database']}, and the database is {connection.vendor}."
        )
    known = MigrationLoader(None).disk_migrations
    if any(tuple(migration) not in known for migration in manifest["migrations"]):
        raise CommandError("This backup is from a newer Placard. Upgrade first.")
