"""Real Placard processes, on a database of their own.

With DATABASE_URL set, that is a new database on the same PostgreSQL server; otherwise SQLite.
"""

import os
import secrets
import shutil
import socket
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psycopg

from tests.standins.commands import Command

ROOT = Path(__file__).resolve().parents[2]
# For load: limits are counted, as on a real site, but one address stands for every visitor.
HIGH_LIMITS = {"PLACARD_RATE_LIMITS": "on"} | {
    f"PLACARD_MAX_{name}": "1000000"
    for name in (
        *("VISITOR_MESSAGES", "CONNECTION_FRAMES"),
        *("ADDRESS_MESSAGES", "ADDRESS_CONVERSATIONS", "ADDRESS_CONNECTIONS"),
    )
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, timeout=15):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {timeout} s: {condition}"
        time.sleep(0.02)
    return value


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Installation:
    """A data folder and a database, empty or copied from another installation."""

    def __init__(self, folder, copy_of=None, postgres_url=None):
        self.folder = Path(folder)
        self._postgres_url = postgres_url or os.environ.get("DATABASE_URL")
        self._name = f"placard_test_{secrets.token_hex(6)}"
        self._servers = []
        self.env = {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PLACARD_DATA_DIR": str(self.folder),
            "PLACARD_MAP_TILES": "/static/icons/logo.svg?{z}/{x}/{y}",  # never an outside server
            "PLACARD_RATE_LIMITS": "off",
            "PYTHONDONTWRITEBYTECODE": "",  # or each process would compile the project anew
        }
        if copy_of:
            shutil.copytree(copy_of.folder, self.folder, dirs_exist_ok=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        if self._postgres_url:
            template = f" TEMPLATE {copy_of._name}" if copy_of else ""
            self._administer(f"CREATE DATABASE {self._name}{template}")
            url = urlsplit(self._postgres_url)._replace(path=f"/{self._name}")
            self.env["DATABASE_URL"] = url.geturl()

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        for server in self._servers:
            server.kill()
        if self._postgres_url:
            self._administer(f"DROP DATABASE {self._name} WITH (FORCE)")

    def _administer(self, statement):
        with psycopg.connect(self._postgres_url, autocommit=True) as connection:
            connection.execute(statement)

    def run(self, *arguments, typed="", **env):
        """Runs a command to its end, and returns the completed process."""
        with TemporaryDirectory() as folder:
            stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "errors"))
            stdin.write_text(typed)
            env = os.environ | self.env | env
            command = Command(arguments, env, stdin=stdin, stdout=stdout, stderr=stderr)
            try:
                code = command.wait(120)
            finally:
                command.kill()
            return CompletedProcess(arguments, code, stdout.read_text(), stderr.read_text())

    def manage(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextmanager
    def transaction(self):
        if self._postgres_url:
            connection = psycopg.connect(self.env["DATABASE_URL"])
        else:
            connection = sqlite3.connect(self.folder / "placard.sqlite3", timeout=10)
        with closing(connection), connection:
            yield connection

    def sql(self, statement):
        """Runs one statement that both databases understand, and returns its rows."""
        with self.transaction() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def serve(self, model=None, **env):
        """A running server. Without a stand-in model, the built-in guide answers."""
        if model:
            env = {"LLM_BASE_URL": model.url, "LLM_MODEL": "stand-in"} | env
        self._servers.append(server := Server(self, env))
        return server.start()


class Server:
    def __init__(self, installation, env):
        self.installation = installation
        self.sql = installation.sql
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._env = env
        self._log = installation.folder / f"server-{self.port}.log"

    def start(self):
        """Also after `stop` or `kill`, on the same port."""
        env = os.environ | self.installation.env | self._env
        arguments = ["serve", "--port", self.port]
        self.process = Command(arguments, env, stdout=self._log, stderr=self._log)
        wait_until(lambda: self.process.poll() is not None or is_listening(self.port), 60)
        assert self.process.poll() is None, self.log
        return self

    @property
    def log(self):
        return self._log.read_text()

    def terminate(self):
        self.process.terminate()

    def stop(self):
        self.terminate()
        return self.process.wait(40)

    def kill(self):
        self.process.kill()
