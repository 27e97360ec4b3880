import re
from typing import Annotated

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.http import QueryDict
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from agents import publishing
from agents.admin.editor import notation
from agents.admin.editor.forms import PartForm
from agents.admin.editor.pages import page_of, sections
from agents.admin.editor.pickers import Pickers
from agents.design import AgentDesign
from agents.design.parts import Label, Line, Part
from agents.models import Agent
from tests.agents.admin.conftest import Staff
from tests.agents.samples import TEST, stored_bistro

UPDATES = "draft/tools/edit/?name=update_state"
ORDER = "draft/tools/edit/?name=find_order"
VARIABLES = "draft/variables/"


def faults_at(form, name):
    found = re.search(f'<div id="faults-{name}">(.*?)</div>', form.text, re.S)
    return found[1] if found else ""


def test_every_page_saved_untouched_changes_nothing(editor):
    agent = stored_bistro(tests=[TEST], cards=["gone"], backup_model="gone")
    urls = []
    for section in sections().values():
        assert editor.get(section.url(agent.pk)).status_code == 200
        parts = section.parts(agent.draft)
        assert parts or not section.is_list
        pages = [page_of(section, part) for part in parts] if section.is_list else [section]
        urls += [page.url(agent.pk) for page in pages]
    for url in urls:
        assert editor.open(url).send() is None, url
        assert Agent.objects.get(pk=agent.pk).revision == agent.revision, url


def test_a_new_agent_gets_a_slug_from_its_vietnamese_name(editor):
    editor.open("/admin/agents/agent/add/").send({"title": "Trợ lý Đặt bàn"})
    assert Agent.objects.get(slug="tro-ly-dat-ban").draft == AgentDesign(name="Trợ lý Đặt bàn")
    assert "already exists" in editor.open("/admin/agents/agent/add/").send({"title": "Guide"}).text


def test_a_new_agent_can_start_with_the_booking_scene(editor):
    editor.open("/admin/agents/agent/add/").send({"title": "Host", "takes_bookings": "on"})
    draft = Agent.objects.get(slug="host").draft
    assert (draft.name, [scene.name for scene in draft.scenes]) == ("Host", ["Booking"])


@pytest.mark.parametrize(("language", "start"), [("en", "You are"), ("vi", "Bạn là")])
def test_a_starting_prompt_is_in_the_editors_language(editor, settings, language, start):
    editor.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    editor.open("/admin/agents/agent/add/").send({"title": "Host", "takes_bookings": "on"})
    draft = Agent.objects.get(slug="host").draft
    assert draft.prompt.startswith(start)
    assert draft.scenes[0].description.isascii() == (language == "en")


def test_rows_are_added_moved_and_removed(editor, at, draft):
    new = {
        "variables-n1-name": "code",
        "variables-n1-type": "string",
        "variables-n1-default": "007",
    }
    blank = {"variables-n2-type": "string"}
    editor.open(at(VARIABLES)).send({"variables": ["1", "n1", "n2", "3"], **new, **blank})
    assert [(v.name, v.default) for v in draft().variables] == [
        ("retry_count", 0),
        ("code", "007"),
        ("nickname", ""),
    ]


def test_lists_and_objects_are_written_line_by_line(editor, at, draft):
    typed = {
        "variables-4-default": "phở\r\n0912\r\n2",
        "variables-5-default": "at: 19:30\r\nok: true",
    }
    editor.open(at(VARIABLES)).send(typed)
    assert [v.default for v in draft().variables[4:]] == [
        ["phở", "0912", 2],
        {"at": "19:30", "ok": True},
    ]
    refused = editor.open(at(VARIABLES)).send({"variables-5-default": "no colon"})
    assert "as name: value" in faults_at(refused, "variables-5-default")


def test_a_default_is_read_again_when_its_type_changes(editor, at, draft):
    editor.open(at(VARIABLES)).send({"variables-2-type": "list", "variables-5-type": "string"})
    assert draft().variables[2].default == ["0912345678"]
    assert "seats: 4" in draft().variables[5].default.split("\n")


def test_every_item_reads_back_as_it_was_written():
    items = ["", " a", "3", 3, 1.5, "1e3", "true", True, None, "a\nb", '"q"', "NaN", [1], {"a": 1}]
    assert notation.read_list(notation.write(items)) == items


def test_a_refused_save_keeps_all_that_was_typed_and_marks_the_column(editor, at, agent, draft):
    typed = {
        "description": ["Keeps count"],
        "updates": ["n1", "0"],
        "updates-n1-variable": ["retry_count"],
        "updates-n1-expression": ["retry_count +* 2"],
    }
    refused = editor.open(at(UPDATES)).send(typed)
    assert {name: refused.data[name] for name in typed} == typed
    assert "Column 14" in faults_at(refused, "updates-n1-expression")
    assert "retry_count +<mark>*</mark> 2" in refused.text
    assert draft() == agent.draft

    assert refused.send({"updates-n1-expression": "retry_count * 2"}) is None
    assert draft().tools[0].updates[0].expression == "retry_count * 2"


@pytest.mark.parametrize(
    ("name", "typed", "fault"),
    [
        ("name", "book_table", "Two of these are named book_table"),
        ("timeout", "soon", "Write a number"),
        ("timeout", "31", "The most allowed is 30"),
        ("url", "", "This is required"),
        ("url", "http://[", "."),
        ("method", "TRACE", "Choose"),
        ("parameters-1-value", "many", "must be a whole number"),
    ],
)
def test_a_fault_stands_at_its_field(editor, at, name, typed, fault):
    assert re.search(fault, faults_at(editor.open(at(ORDER)).send({name: typed}), name))


def test_what_blocks_publishing_is_saved_marked_and_linked(editor, at):
    assert editor.open(at(UPDATES)).send({"updates-1-expression": "1 + retries"}) is None
    marked = faults_at(editor.open(at(UPDATES)), "updates-1-expression")
    assert "Column 5: There is no variable named retries" in marked
    assert f'href="{at(UPDATES)}#at-updates-1-expression"' in editor.open(at("change/")).text


def test_an_unknown_name_in_a_scenes_condition_is_marked_at_its_column(editor, at):
    booking = at("draft/scenes/edit/?name=Booking")
    editor.open(booking).send({"conditions-0-when": "1 < guests"})
    assert "1 &lt; <mark>g</mark>uests" in faults_at(editor.open(booking), "conditions-0-when")


def test_two_editors_of_one_page_are_told(editor, publisher, at, draft):
    mine = editor.open(at(ORDER))
    publisher.open(at(ORDER)).send({"title": "Theirs"})
    conflict = mine.send({"title": "Mine"})
    assert "<mark>Theirs</mark>" in conflict.text
    assert (conflict.data["title"], draft().tools[1].title) == (["Mine"], "Theirs")
    assert conflict.send() is None
    assert draft().tools[1].title == "Mine"


def test_two_editors_of_different_pages_both_keep_their_work(editor, publisher, at, draft):
    mine = editor.open(at(ORDER))
    publisher.open(at("change/")).send({"prompt": "Theirs"})
    publisher.post(at("draft/tools/arrange/"), {"up": "find_order"})
    assert mine.send({"title": "Mine"}) is None
    assert (draft().prompt, draft().tools[0].title) == ("Theirs", "Mine")
    assert [tool.name for tool in draft().tools] == ["find_order", "update_state", "book_table"]


def test_a_part_removed_meanwhile_can_still_be_saved(editor, publisher, at, draft):
    mine = editor.open(at(ORDER))
    publisher.open(at("draft/tools/remove/?name=find_order")).send()
    conflict = mine.send({"title": "Mine"})
    assert draft().tool("find_order") is None
    conflict.send()
    assert draft().tool("find_order").title == "Mine"


def test_a_part_changed_meanwhile_is_not_removed_unseen(editor, publisher, at, draft):
    removal = editor.open(at("draft/tools/remove/?name=find_order"))
    publisher.open(at(ORDER)).send({"title": "Theirs"})
    assert "Theirs" in removal.send().text
    assert draft().tool("find_order")


def test_parts_are_added_and_copied(editor, at, draft):
    editor.open(at("draft/tools/edit/?type=booking")).send({"name": "book_room"})
    editor.post(at("draft/tools/arrange/"), {"copy": "book_room"})
    assert [(t.type, t.name) for t in draft().tools[3:]] == [
        ("booking", "book_room"),
        ("booking", "book_room_2"),
    ]


def test_references_follow_a_renamed_part(editor, at, draft):
    editor.open(at("draft/scenes/edit/?name=Thanks")).send({"name": "Goodbye"})
    editor.open(at("draft/types/edit/?name=dish")).send({"name": "food"})
    booking = draft().scenes[0]
    assert (booking.conditions[0].go_to, booking.slots[1].type) == ("Goodbye", "food")
    assert booking.slots[1].name == "dish"
    assert publishing.faults_in(draft()) == []


def test_a_list_too_long_for_a_form_is_kept(editor, at, draft):
    stored_bistro(types=[{"name": "dish", "entries": [{"name": f"d{n}"} for n in range(501)]}])
    editor.open(at("draft/types/edit/?name=dish")).send({"exclusions": "water"})
    assert (len(draft().types[0].entries), draft().types[0].exclusions) == (501, ("water",))


def test_a_long_list_of_options_is_in_the_page_once(editor, at, draft):
    intents = [{"name": f"wish_{n}"} for n in range(30)]
    handlers = [{"intent": "wish_1"}, {"intent": "wish_2"}, {"intent": "gone"}]
    before = stored_bistro(intents=intents, handlers=handlers).draft
    form = editor.open(at("draft/handlers/"))
    assert form.text.count('<option value="wish_29">') == 1
    assert form.send() is None
    assert draft() == before


def test_a_new_kind_of_part_needs_no_form_code(agent):
    class Door(Part):
        width: Annotated[int, Label("Width")]

    class Room(Part):
        door: Annotated[Door | None, Label("Door")] = None
        scene: Annotated[Line, Label("Scene", refers_to="scene")] = ""

    pickers = Pickers(agent.draft)
    form = PartForm(Room, Room(door=Door(width=2)), pickers)
    drawn = render_to_string("admin/agents/editor/part.html", {"form": form})
    assert 'name="door-0-width" value="2"' in drawn
    assert '<option value="Booking">' in drawn
    for typed, room in [("", Room()), ("door=n&door-n-width=3", Room(door=Door(width=3)))]:
        assert Room.read(PartForm(Room, None, pickers, QueryDict(typed)).values()) == room


def test_the_map_links_every_scene_and_none_covers_another(editor, at):
    scenes = [
        {"name": f"s{n}", "conditions": [{"when": "true", "go_to": f"s{m % 199}"} for m in targets]}
        for n in range(200)
        for targets in [(2 * n + 1, 2 * n + 2)]
    ]
    stored_bistro(scenes=scenes, handlers=[{"intent": "book", "go_to": "s0"}])
    text = editor.get(at("draft/scenes/?whole")).text
    nodes = re.findall(r'<a class="node ?(\w*)" href="[^"]*name=(\w+)"', text)
    assert sorted(name for _kind, name in nodes) == sorted(scene["name"] for scene in scenes)
    assert [name for kind, name in nodes if kind == "unreachable"] == ["s199"]
    assert len(set(re.findall(r"translate\(\d+ \d+\)", text))) == 201
    assert "Nothing leads to the scene s199" in editor.get(at("change/")).text

    # By default it shows a few levels, and every scene is a few links away.
    found, queries = set(), [""]
    for query in queries:
        text = editor.get(at(f"draft/scenes/{query}")).text
        found |= (shown := set(re.findall(r'<a class="node[^>]*name=(\w+)"', text)))
        queries += re.findall(r'class="beyond" href="(.*?)"', text)
        assert len(shown) <= 40
    assert len(found) == 200


def test_what_staff_write_stays_text(editor, at):
    markup = '"><b id=x>'
    agent = stored_bistro(name=markup, model=markup, tests=[TEST | {"name": markup}])
    test = page_of(sections()["tests"], agent.draft.tests[0])
    for url in (at("draft/model/"), at("draft/tests/"), test.url(agent.pk, "remove")):
        assert "<b id=x>" not in editor.open(url).text


def test_someone_who_may_only_look_cannot_save(at):
    viewer = Staff("viewer")
    assert viewer.get(at("change/")).status_code == 403
    viewer.user.user_permissions.add(Permission.objects.get(codename="view_agent"))
    assert 'sheet" disabled' in viewer.get(at("change/")).text
    for path in ("change/", ORDER, "draft/tools/arrange/", "draft/tools/remove/?name=book_table"):
        assert viewer.post(at(path), {"name": "x"}).status_code == 403


@pytest.mark.parametrize(
    "path", ["draft/nothing/", "draft/look/edit/", "draft/tools/edit/?type=x", "releases/9/"]
)
def test_an_address_that_leads_nowhere(publisher, at, path):
    assert publisher.get(at(path)).status_code == 404


def test_the_list_of_agents_takes_the_same_queries_however_long(editor, agent):
    def queries():
        with CaptureQueriesContext(connection) as made:
            editor.get("/admin/agents/agent/")
        return len(made)

    before = queries()
    for number in range(5):
        (other := Agent(slug=f"a{number}")).save_draft(AgentDesign(name="A"))
        publishing.publish(other)
    assert queries() == before
