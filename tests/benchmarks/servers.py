"""Starts the processes of a run on loopback, and reads what they cost."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import django
import psutil

from tests.benchmarks import replies
from tests.standins.pinned import pinned_program
from tests.standins.server import HIGH_LIMITS, ROOT, Installation, free_port

REDIS_DATABASE = 15  # the last, so that an installation on the same server hears nothing
CHAINLIT_PINS = ["chainlit==2.12.0", "openai==3.77.0"]
_MANAGE = [sys.executable, ROOT / "manage.py"]


class BenchmarkError(Exception):
    pass


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    with_children: bool = True

    @property
    def port(self):
        return urlsplit(self.url).port

    def cpu_seconds(self):
        # The first four are user and system time, its own and that of children that have ended.
        return sum(self._each(lambda process: sum(process.cpu_times()[:4])))

    def rss_bytes(self):
        return sum(self._each(lambda process: process.memory_info().rss))

    def _each(self, read):
        children = self.process.children(recursive=True) if self.with_children else []
        for process in (self.process, *children):
            with suppress(psutil.NoSuchProcess):
                yield read(process)


def keep_bytecode():
    """As an installed server does. Compiling at each start costs time and memory."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory(prefix="placard-bench-") as name:
        yield Path(name)


def model(scratch):
    command = [sys.executable, "-m", "tests.benchmarks.model_process"]
    return _serve(command, scratch / "model.log", ROOT, os.environ, ready=("/", 404))


def environment_of(installation):
    # Settings from the shell could point the run at a real database, model or mail server.
    ours = ("PLACARD_", "LLM_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    if redis_url := os.environ.get("REDIS_URL"):
        env["REDIS_URL"] = urlsplit(redis_url)._replace(path=f"/{REDIS_DATABASE}").geturl()
    return env | installation.env | HIGH_LIMITS


def manage(installation, *arguments):
    """In a process that starts from nothing, as an operator's does."""
    _run([*_MANAGE, *arguments], environment_of(installation))


@contextmanager
def installed(scratch, *, with_places=False):
    with Installation(scratch / "placard") as installation:
        manage(installation, "migrate")
        if with_places:
            catalog = scratch / "cafes.geojson"
            catalog.write_text(json.dumps(replies.catalog()))
            manage(installation, "import_places", catalog)
        yield installation


@contextmanager
def own_database():
    """Sets Django up in this process, on a new installation."""
    with scratch_folder() as scratch, installed(scratch) as installation:
        env = environment_of(installation) | {"PLACARD_LOG_LEVEL": "error"}
        with patch.dict(os.environ, env, clear=True):
            django.setup()
        yield installation


def serving(installation, model_url):
    env = environment_of(installation) | {"LLM_BASE_URL": model_url, "LLM_MODEL": "stand-in"}
    log = installation.folder / "placard.log"
    return _serve([*_MANAGE, "serve", "--port"], log, ROOT, env, ready=("/healthz", 200))


@contextmanager
def placard(scratch, model_url, *, with_places=False):
    with (
        installed(scratch, with_places=with_places) as installation,
        serving(installation, model_url) as server,
    ):
        yield server


def chainlit(scratch, model_url):
    folder = scratch / "chainlit"  # it writes its settings and uploads beside the app
    folder.mkdir()
    app = shutil.copy(Path(__file__).with_name("chainlit_app.py"), folder)
    env = os.environ | {
        "CHAINLIT_APP_ROOT": str(folder),
        "DATABASE_URL": "",  # it would take Placard's for its own
        "LLM_BASE_URL": model_url,
        "no_proxy": "127.0.0.1",
        "DO_NOT_TRACK": "1",
        "OTEL_SDK_DISABLED": "true",
        "TRACELOOP_TELEMETRY": "false",
    }
    program = pinned_program("chainlit", CHAINLIT_PINS)
    command = [program, "run", app, "--headless", "--host", "127.0.0.1", "--port"]
    return _serve(command, scratch / "chainlit.log", folder, env, ready=("/", 200))


def _run(command, env=None):
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    if result.returncode:
        raise BenchmarkError(f"{' '.join(map(str, command))} failed:\n{result.stderr[-2000:]}")


@contextmanager
def _serve(command, log, folder, env, ready):
    """Runs `command PORT` for the length of the block. `ready` is a path and its status."""
    port = free_port()
    with log.open("ab") as output:
        process = subprocess.Popen(
            [*command, str(port)], cwd=folder, env=env, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 90
        while not _answers(port, *ready):
            if process.poll() is not None or time.monotonic() > deadline:
                raise BenchmarkError(f"{log.stem} did not start.")
            time.sleep(0.1)
        yield Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid))
    except Exception:
        if said := log.read_text(errors="replace")[-2000:]:
            print(f"The end of {log.name}:\n{said}", file=sys.stderr)
        raise
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        process.kill()
        process.wait()


def _answers(port, path, status):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == status
    except OSError:
        return False
    finally:
        connection.close()
