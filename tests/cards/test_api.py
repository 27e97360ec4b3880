import re

from rest_framework_api_key.models import APIKey

from cards.models import CardTemplate

TEMPLATES = "/api/cards/templates/"
DISH = {"key": "dish", "fields": {"name": {"required": True}}, "tabs": {"text": "A {{ name }}"}}


def post(api, path, body):
    return api.post(path, body, format="json")


def rendered(api, **options):
    body = {"template_id": "dish", "type": "text", "data": {"name": "phở"}} | options
    return post(api, "/api/cards/render/", body).json()["output"]


def test_create_publish_render_change_and_roll_back(api):
    draft = post(api, TEMPLATES, DISH).json()
    assert (draft["version"], draft["faults"]) == (None, [])
    assert post(api, f"{TEMPLATES}dish/versions/", {"note": "First"}).json()["number"] == 1
    assert rendered(api) == "A phở"

    change = {"revision": draft["revision"], "tabs": {"text": "B {{ name }}"}}
    assert api.patch(f"{TEMPLATES}dish/", change, format="json").json()["fields"] == draft["fields"]
    assert rendered(api) == "A phở"
    post(api, f"{TEMPLATES}dish/versions/", {})
    assert (rendered(api), rendered(api, version=1)) == ("B phở", "A phở")

    post(api, f"{TEMPLATES}dish/versions/", {"roll_back_to": 1})
    assert rendered(api) == "A phở"
    assert [v["number"] for v in api.get(f"{TEMPLATES}dish/versions/").json()["results"]] == [
        3,
        2,
        1,
    ]
    assert api.get(f"{TEMPLATES}dish/versions/1/").json()["note"] == "First"
    assert api.delete(f"{TEMPLATES}dish/").status_code == 204


def test_a_draft_with_faults_is_kept_but_not_published(api):
    faults = post(api, TEMPLATES, DISH | {"tabs": {"text": "{{ nam }}"}}).json()["faults"]
    refusal = post(api, f"{TEMPLATES}dish/versions/", {})
    assert (refusal.status_code, refusal.json()) == (400, {"faults": faults})
    assert faults == ["Tab text, line 1: There is no field “nam”."]


def test_conflicts_change_nothing(api):
    post(api, TEMPLATES, DISH)
    assert post(api, TEMPLATES, DISH).status_code == 409
    for change, status in (({"revision": 0, "name": "x"}, 409), ({"name": "x"}, 400)):
        assert api.patch(f"{TEMPLATES}dish/", change, format="json").status_code == status
    assert post(api, f"{TEMPLATES}dish/versions/", {"revision": 0}).status_code == 409
    assert api.delete(f"{TEMPLATES}place/").status_code == 409
    assert [card.name for card in CardTemplate.objects.all()] == ["dish", "Place"]


def test_every_call_needs_a_key_that_is_not_revoked(api, client):
    calls = [("get", TEMPLATES), ("post", TEMPLATES), ("get", f"{TEMPLATES}place/versions/")]
    calls += [("delete", f"{TEMPLATES}place/"), ("post", "/api/cards/render/")]
    APIKey.objects.update(revoked=True)
    for caller in (api, client):
        assert {getattr(caller, method)(path).status_code for method, path in calls} == {403}


def test_staff_create_keys_that_are_shown_once_and_stored_hashed(admin_client):
    page = admin_client.post(
        "/admin/rest_framework_api_key/apikey/add/", {"name": "Shop"}, follow=True
    )
    record = APIKey.objects.get()
    key = re.search(rf"{record.prefix}\.\w{{32}}", page.text)[0]
    assert APIKey.objects.is_valid(key)
    assert key.partition(".")[2] not in str(APIKey.objects.values().get())


def test_a_misspelt_key_is_refused_and_publishes_nothing(api):
    post(api, TEMPLATES, DISH)
    refusal = post(api, f"{TEMPLATES}dish/versions/", {"rollback_to": 1})
    assert (refusal.status_code, list(refusal.json())) == (400, ["rollback_to"])
    assert api.get(f"{TEMPLATES}dish/").json()["version"] is None
    assert post(api, "/api/cards/render/", {"template_id": "dish", "tab": "fb"}).status_code == 400
