"""Runs each `placard` line of the manual's shell examples."""

import re
import shlex

import pytest
from django.core.management import call_command
from openpyxl import Workbook

from agents.models import Agent
from places.models import Place
from tests.agents.actions_builder.projects import TEA_SHOP, write
from tests.docs.manual import PAGES, examples
from tests.places.importing.test_openstreetmap import AREA, CAFE, overpass  # noqa: F401
from tests.standins.server import Installation


def commands_of(page):
    lines = re.findall(r"(?m)^placard (.*?)(?: > .*)?$", "".join(examples("sh", page)))
    return [shlex.split(line, comments=True) for line in lines]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_no_page_with_commands_is_left_out():
    pages = {page.stem for page in PAGES if commands_of(page.stem)}
    assert pages == {"actions-builder", "deployment", "importing", "operations"}


def test_importing(db, tmp_path, overpass, capsysbinary):  # noqa: F811
    book = Workbook()
    book.active.append(["Name", "Address"])
    book.active.append(["Only previewed", "1 Bạch Đằng"])
    book.save("cafes.xlsx")
    (tmp_path / "cafes.csv").write_text("Tên tiệm,Địa chỉ\nCà phê Mây,2 Bạch Đằng\n")
    overpass.answer(AREA, CAFE)
    for command in commands_of("importing"):
        capsysbinary.readouterr()
        call_command(*command)
    assert {place.name for place in Place.objects.all()} == {"Cà phê Mây", "Cafe"}
    assert capsysbinary.readouterr().out.startswith(b"PK")


def test_actions_builder(db, tmp_path):
    write(tmp_path / "my-action" / "sdk", TEA_SHOP)
    for command in commands_of("actions-builder"):
        call_command(*command)
    assert Agent.objects.get(slug="my-action").live_release


def test_deployment(installation):
    migrate, create_user = commands_of("deployment")
    installation.manage(*migrate)
    installation.manage(*create_user, "--noinput", "--username=owner", "--email=o@example.com")
    assert installation.sql("SELECT username FROM auth_user WHERE is_superuser") == [("owner",)]


def test_operations(installation, tmp_path):
    backup, restore = commands_of("operations")
    installation.manage(*backup)
    with Installation(tmp_path / "new") as new:
        new.manage(*restore)
        assert ("Phở Hòa",) in new.sql("SELECT name FROM places_place")
