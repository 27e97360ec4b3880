import re
from urllib.parse import unquote, urlsplit

import pytest
from django.conf import settings
from django.contrib.auth.models import Group
from django.core.management import get_commands, load_command_class

from tests.docs.manual import PAGES, anchors_of, examples, links_of, quoted
from tests.standins.server import ROOT

CONFIGURATION = (ROOT / "docs" / "configuration.md").read_text()
COMMANDS = {
    name: app
    for name, app in get_commands().items()
    if app in ("agents", "cards", "chat", "places") and name != "run_import_job"  # the admin's own
}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_lead_somewhere(page):
    for link in map(urlsplit, links_of(page)):
        if not link.scheme:
            target = (page.parent / link.path).resolve() if link.path else page
            assert target.exists()
            assert not link.fragment or unquote(link.fragment) in anchors_of(target)


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link for link in links_of(ROOT / "README.md")}
    assert set((ROOT / "docs").glob("*.md")) <= linked


def test_the_variables_in_the_manual_are_those_that_are_read():
    source = (ROOT / "config" / "settings.py").read_text()
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', source))
    read |= {f"PLACARD_MAX_{name.upper()}" for name in settings.LIMITS}
    assert read - {span.partition("=")[0] for span in quoted("configuration")} == set()

    named = {name for p in PAGES for name in re.findall(r"\b(?:PLACARD|LLM)_\w+", p.read_text())}
    assert named - read == {"PLACARD_CHROMIUM"}  # the tests' own


def test_each_limit_has_its_default():
    for name, default in settings.LIMITS.items():
        assert f"| `PLACARD_MAX_{name.upper()}` | {default:,} |" in CONFIGURATION


def test_every_group_is_described(db):
    assert [g.name for g in Group.objects.all() if f"| {g.name} |" not in CONFIGURATION] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_documented_with_the_options_that_it_has(name):
    def options_in(text):
        return set(re.findall(r"--[a-z][a-z-]+", text))

    assert name in [span.split()[0] for span in quoted("configuration")]
    usage = load_command_class(COMMANDS[name], name).create_parser("placard", name).format_usage()
    common = load_command_class("chat", "backup").create_parser("placard", "backup").format_usage()
    assert options_in(usage) - options_in(common) <= options_in(" ".join(quoted()))
    calls = [span for span in quoted() if span.removeprefix("placard ").split()[0] == name]
    assert options_in(" ".join(calls)) <= options_in(usage)


def test_the_make_targets_exist():
    named = re.findall(r"\bmake ([a-z-]+)", "\n".join(examples("sh")))
    named += [span.split()[1] for span in quoted("contributing") if span.startswith("make ")]
    assert set(named) <= set(re.findall(r"(?m)^([a-z-]+):", (ROOT / "Makefile").read_text()))
