"""The nginx file that the manual gives, with only its ports and paths changed."""

import json
import shutil
import ssl
import subprocess
from http.client import HTTPSConnection
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from tests.standins.client import Visitor, call
from tests.standins.model import Gate
from tests.standins.server import ROOT, Installation, free_port, is_listening, wait_until

CERTIFICATE = [
    *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"),
    *("-addext", "subjectAltName=DNS:localhost", "-keyout", "privkey.pem", "-out", "fullchain.pem"),
]


def configuration(folder, plain, secure, upstream):
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    for old, new in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/letsencrypt/live/guide.example.com": str(folder),
        "/var/log/nginx": str(folder),
        "guide.example.com": "localhost",
    }.items():
        site = site.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    return f"daemon off; master_process off; pid nginx.pid; events {{}} http {{{scratch}\n{site}}}"


@pytest.fixture(scope="module")
def site(with_places, running_model, tmp_path_factory):
    if not shutil.which("nginx"):
        pytest.skip("needs nginx")
    folder, plain, secure = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    subprocess.run(CERTIFICATE, cwd=folder, check=True, capture_output=True)
    with Installation(folder / "data", with_places) as installation:
        server = installation.serve(
            running_model,
            PLACARD_URL=f"https://localhost:{secure}",
            PLACARD_PROXIES="1",
            PLACARD_RATE_LIMITS="on",
            PLACARD_MAX_ADDRESS_CONVERSATIONS="3",
            REDIS_URL="",
        )
        (folder / "nginx.conf").write_text(configuration(folder, plain, secure, server.port))
        with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            wait_until(lambda: nginx.poll() is not None or is_listening(secure))
            tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
            yield SimpleNamespace(server=server, port=plain, secure=secure, tls=tls)
            nginx.terminate()


def request(site, method, path, headers=None):
    connection = HTTPSConnection("localhost", site.secure, context=site.tls, timeout=20)
    connection.request(method, path, headers=headers or {})
    return connection.getresponse()


def test_a_reply_streams_over_websocket_and_server_sent_events(site, model):
    visitor = Visitor(site.server, {"X-Forwarded-For": "192.0.2.1"})
    model.reply("First words. ", gate := Gate(), "Last words.")
    events = request(site, "GET", f"{visitor.path}events/", visitor.headers)
    url = f"wss://localhost:{site.secure}/ws/conversations/{visitor.id}/"
    origin = f"https://localhost:{site.secure}"
    with events, connect(url, ssl=site.tls, origin=origin, proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": visitor.token}))
        socket.send(json.dumps({"type": "send", "request_id": "1", "text": "Hello"}))
        # Both arrive while the model is still held, so nothing has buffered them.
        assert any("First words" in frame for frame in socket)
        assert any(b"First words" in line for line in events)
        gate.open()
        assert any('"type":"completed"' in frame for frame in socket)
        assert any(b'"type":"completed"' in line for line in events)


def test_pages_are_served_over_https_alone(site):
    assert call(site, "GET", "/admin/").headers["Location"].startswith("https://")
    with request(site, "GET", "/admin/login/") as page:
        assert "Secure" in page.headers["Set-Cookie"]
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"


def test_a_client_cannot_choose_its_address(site):
    def start(number):
        headers = {"X-Forwarded-For": f"198.51.100.{number}"}
        with request(site, "POST", "/api/conversations/", headers) as response:
            return response.status

    assert 429 in [start(number) for number in range(8)]  # enough to pass it across two minutes
