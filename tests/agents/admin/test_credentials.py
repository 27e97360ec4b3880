import pytest
from django.contrib.admin.models import LogEntry

from agents.models import Connection, Secret
from tests.agents.admin.conftest import Staff

KEY = "sk-never-shown"
SECRET = {"name": "secret__shop", "hosts": "shop.example.com"}
CONNECTION = {"slug": "main", "base_url": "https://llm.example.com/v1", "model": "small"}
KINDS = [
    (Secret, SECRET, {"hosts": "b.example"}),
    (Connection, CONNECTION, {"base_url": "https://b.example"}),
]


@pytest.fixture
def keeper(db):
    return Staff("keeper", "Secret keepers")


def add(keeper, model, fields):
    pages = f"/admin/agents/{model._meta.model_name}/"
    assert keeper.open(f"{pages}add/").send(fields | {"secret": KEY}) is None
    return pages, f"{pages}{model.objects.get().pk}/"


@pytest.mark.parametrize(("model", "fields", "moved"), KINDS)
def test_a_secret_is_stored_and_never_shown(keeper, editor, model, fields, moved):
    pages, own = add(keeper, model, fields)
    stored = model.objects.get()
    assert stored.reveal() == KEY
    refused = keeper.open(f"{own}change/").send(dict.fromkeys(moved, "") | {"secret": KEY})
    assert "Enter it again" in refused.text
    shown = [keeper.open(url).text for url in (pages, f"{own}change/", f"{own}history/")]
    shown += [refused.text, editor.open(f"{own}change/").text, str(LogEntry.objects.values())]
    assert not any(KEY in text or stored.ciphertext in text for text in shown)
    assert editor.post(f"{own}change/", fields).status_code == 403


@pytest.mark.parametrize(("model", "fields", "moved"), KINDS)
def test_a_secret_goes_elsewhere_only_when_entered_again(keeper, model, fields, moved):
    form = keeper.open(f"{add(keeper, model, fields)[1]}change/")
    assert form.send() is None
    assert "Enter it again" in form.send(moved).text
    assert model.objects.get(**fields).reveal() == KEY
    form.send(moved | {"secret": "other"})
    assert model.objects.get(**moved).reveal() == "other"


def test_a_connection_can_move_by_giving_up_its_key(keeper):
    form = keeper.open(f"{add(keeper, Connection, CONNECTION)[1]}change/")
    assert form.send({"base_url": "https://b.example", "keyless": "on"}) is None
    assert Connection.objects.get().reveal() == ""


@pytest.mark.parametrize(
    "wrong", [{"hosts": "https://a.example/"}, {"hosts": ","}, {"secret": ""}, {"secret": "a\nb"}]
)
def test_a_secret_that_could_not_work_is_refused(keeper, wrong):
    assert keeper.open("/admin/agents/secret/add/").send(SECRET | {"secret": KEY} | wrong)
