import stat
import zipfile

import pytest

from tests.standins.client import Visitor, call
from tests.standins.server import Installation

STORE = """
from agents.models import Secret
secret = Secret(name="secret__shop", hosts="example.com"); secret.store("hunter2"); secret.save()
"""
REVEAL = "from agents.models import Secret; print(Secret.objects.get().reveal())"


@pytest.fixture(scope="module")
def backed_up(with_places, tmp_path_factory):
    """The backup of a running server, and a visitor who had talked to it."""
    folder = tmp_path_factory.mktemp("backups")
    with Installation(folder / "old", with_places) as old:
        old.env["PLACARD_ENCRYPTION_KEYS"] = "newer,older"
        old.manage("shell", "--command", STORE)
        (old.folder / "uploads" / "ảnh").mkdir(parents=True)
        (old.folder / "uploads" / "ảnh" / "a.txt").write_text("a photo")
        visitor = Visitor(old.serve())
        with visitor.connect() as socket:
            socket.answer_to("Phở Hòa")
        old.manage("backup", folder / "backup.zip")
        assert "Stop it first" in old.run("restore", folder / "backup.zip", "--replace").stderr
        return folder / "backup.zip", visitor, visitor.messages()


def test_a_backup_comes_back_whole_on_an_empty_machine(backed_up, tmp_path):
    backup, visitor, messages = backed_up
    with Installation(tmp_path / "new") as new:
        new.manage("restore", backup)
        assert new.manage("shell", "-v0", "--command", REVEAL).strip() == "hunter2"
        visitor.server = server = new.serve()
        assert visitor.messages() == messages
        assert call(server, "GET", "/media/%E1%BA%A3nh/a.txt").text == "a photo"
        with visitor.connect() as socket:
            socket.until("snapshot")
            assert 'data-place-id="p3"' in socket.answer_to("bun bo hue")["html"]
        for private in (backup, new.folder / "keys" / "secret_key"):
            assert stat.S_IMODE(private.stat().st_mode) == 0o600


def test_only_a_sound_backup_with_replace_overwrites_a_database(backed_up, installation, tmp_path):
    backup, damaged, newer = backed_up[0], tmp_path / "damaged.zip", tmp_path / "newer.zip"
    content = backup.read_bytes()
    damaged.write_bytes(content[:3000] + bytes(100) + content[3100:])
    with zipfile.ZipFile(backup) as original, zipfile.ZipFile(newer, "w") as archive:
        manifest = original.read("placard-backup.json").replace(b"0001_initial", b"9999_future")
        archive.writestr("placard-backup.json", manifest)

    assert "--replace" in installation.run("restore", backup).stderr
    assert "is damaged" in installation.run("restore", damaged, "--replace").stderr
    assert "newer Placard" in installation.run("restore", newer, "--replace").stderr
    assert installation.sql("SELECT id FROM chat_conversation") == []

    done = installation.run("restore", backup, "--replace", PLACARD_ENCRYPTION_KEYS="other")
    assert "PLACARD_ENCRYPTION_KEYS is not the backup's" in done.stderr
    assert installation.sql("SELECT id FROM chat_conversation") == [(backed_up[1].id,)]
