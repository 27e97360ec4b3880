"""Commands on a Vietnamese site."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from agents.models import Agent
from cards.models import CardVersion


@pytest.fixture
def run(db, settings, tmp_path, monkeypatch):
    settings.LANGUAGE_CODE = "vi"
    monkeypatch.chdir(tmp_path)

    def run(command, content):
        (tmp_path / "file.csv").write_text(content)
        output = StringIO()
        try:
            call_command(*command.split(), stdout=output, stderr=output)
        except CommandError as error:
            output.write(str(error))
        return output.getvalue()

    return run


@pytest.mark.parametrize(
    ("command", "content", "said"),
    [
        ("import_places file.csv --dry-run", "name,city\nA,B\n,C\n", "no name: Row 3"),
        ("import_places file.csv", "", "The file is empty."),
        ("import_agent file.csv --slug a", "{name: A, bogus: 1}", "no such setting"),
        ("import_cards file.csv", "bogus: 1", "The keys are"),
    ],
)
def test_a_command_reports_in_english(run, command, content, said):
    output = run(command, content)
    assert said in output
    assert output.isascii()


def test_a_failed_test_is_explained_in_english(run):
    run("import_agent file.csv --slug a", "{name: A, tests: [{name: Empty}]}")
    assert "This test has no steps." in run("test_agent a", "")


def test_a_card_is_in_the_sites_language_and_its_fault_in_english(run):
    output = run("render_card missing --type text --data file.csv", "{}")
    assert "Hiện chưa có thông tin này." in output
    assert "No such card" in output


def test_what_a_command_stores_is_in_the_sites_language(run):
    run("import_agent file.csv --slug a --publish", "name: A")
    run("import_cards file.csv --publish", "{key: a, tabs: {text: A}}")
    assert Agent.objects.get(slug="a").live_release.note == "Đã nhập từ tệp."
    assert CardVersion.objects.get(template__key="a").note == "Đã nhập từ tệp."
