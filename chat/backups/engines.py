"""A consistent copy of the database, made and loaded with its engine's own tools."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def dump(path: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
    else:
        _run("pg_dump", "--no-owner", "--no-privileges", "--file", str(path))


def load(path: Path) -> None:
    """In one transaction, so a failure leaves the database as it was."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            copy.backup(connection.connection)
    else:
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _run("psql", *options, *drops, "--file", str(path))
    connection.close()


def _run(program: str, *options: str) -> None:
    (_psql, *target), env = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    try:
        done = subprocess.run(
            [program, *options, *target], env=os.environ | (env or {}), capture_output=True
        )
    except FileNotFoundError:
        raise CommandError(f"Install {program}, which comes with PostgreSQL's client.") from None
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.decode(errors='replace')[-2000:]}")
