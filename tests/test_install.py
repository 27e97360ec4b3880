"""Placard as it is installed, run away from the checkout."""

import os
import re
import stat
import subprocess
import sys
import sysconfig
from types import SimpleNamespace

import pytest

from tests.standins.client import Visitor, call
from tests.standins.server import ROOT, free_port, is_listening, wait_until


@pytest.mark.packaging
def test_the_wheel_runs_the_demo(tmp_path):
    site, home, log = tmp_path / "site", tmp_path / "home", tmp_path / "log"
    home.mkdir()
    install = ["install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    server = SimpleNamespace(port=free_port())
    # -S leaves out the editable install, so that nothing can come from the checkout.
    command = [sys.executable, "-S", site / "bin" / "placard", "demo", "--port", str(server.port)]
    env = {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=home, env=env, stdout=output) as demo,
    ):
        try:
            wait_until(lambda: demo.poll() is not None or is_listening(server.port), 90)
            page = call(server, "GET", "/", headers={"Accept-Language": "vi"}).text
            with Visitor(server).connect() as socket:
                reply = socket.answer_to("quán cà phê gần Hồ Gươm")
            assets = re.findall(r'"(/static/[^"]+)"', page + reply["html"])
            assert {call(server, "GET", asset).status for asset in assets} == {200}
        finally:
            demo.terminate()
    assert "Xin chào" in page
    assert "data-place-id" in reply["html"]
    assert re.search(r"password: \S{16}", log.read_text())
    assert stat.S_IMODE((home / "data" / "keys" / "secret_key").stat().st_mode) == 0o600


def test_a_server_leaves_unused_libraries_unloaded(tmp_path):
    """They would take it past its memory target. Each must still load when it is wanted."""
    script = (
        "import sys, config.asgi, config.urls, chat.management.commands.serve;"
        "print(*sys.modules); import markdown, psycopg, requests"
    )
    command = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "--command", script]
    loaded = set(subprocess.check_output(command, env={"PLACARD_DATA_DIR": tmp_path}).split())
    assert b"rest_framework" in loaded
    assert not loaded & {b"markdown", b"openpyxl", b"psycopg", b"redis", b"requests", b"tzfpy"}


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["serve", "--port", "x"], {}, "a port is a number"),
        (["serve"], {"LLM_BASE_URL": "http://127.0.0.1:1/v1"}, "LLM_MODEL"),
        (["demo", "--places", "nosuch.csv"], {}, "nosuch.csv"),
        (["migrate"], {"PLACARD_PROXIES": "yes"}, "'yes'"),
        (["migrate"], {"DATABASE_URL": "mysql://127.0.0.1/placard"}, "postgres://"),
        (["migrate"], {"DATABASE_URL": "placard"}, "postgres://"),
    ],
)
def test_bad_input_gets_a_plain_message(installation, arguments, env, message):
    done = installation.run(*arguments, **env)
    assert done.returncode != 0
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_reported(installation, server):
    done = installation.run("serve", "--port", server.port)
    assert (done.returncode, done.stdout) == (1, "")
    assert "already in use" in done.stderr
