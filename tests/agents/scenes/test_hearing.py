import pytest

from agents.scenes.interface import (
    Begin,
    Converse,
    Decided,
    FindPlaces,
    Interpret,
    Interpretation,
    Pressed,
    RunTool,
    StepError,
)
from tests.agents.scenes.playing import MODEL, Play

BOOKING = """
tools: [{type: booking}]
intents:
- name: book
  phrases: [book a table, "book a table at ($place 'Phở Hòa')", đặt bàn]
  parameters: [{name: place, type: place}, {name: people, type: party_size}]
handlers: [{intent: book, go_to: Book}]
scenes:
- name: Book
  description: The visitor wants a table.
  slots:
  - {name: place, type: place, ask: {say: [{text: "Where?"}]}}
  - {name: day, type: date, ask: {say: [{text: "Day?", suggestions: [Today]}]}}
  - {name: time, type: time, ask: {say: [{text: "Time?"}]}}
  - name: people
    type: party_size
    accept_when: people <= 12
    ask: {say: [{text: "People?"}]}
    handlers: [{intent: system.refused, say: [{text: "Up to 12. How many?"}]}]
  - {name: who, type: name, ask: {say: [{text: "Name?"}]}}
  - {name: phone, type: phone, ask: {say: [{text: "Phone?"}]}}
  conditions:
  - when: scene.slots.status == "FINAL"
    tool: book_table
    arguments: {place_id: "{{place}}", time: "{{time}}", party_size: "{{people}}"}
    say: [{text: Please confirm.}]
  handlers:
  - {intent: system.action_done, go_to: system.chat}
  - {intent: system.no_match_1, when: scene.slots.status == "FINAL", go_to: system.chat}
"""
ANSWERS = ["book a table at Phở Hòa", "tomorrow", "7pm", "4", "Lan", "0903123456"]


def asked_for(slot, source=BOOKING, **answers):
    play = Play(source, **answers)
    for text in ANSWERS:
        if play(text).lower().endswith(f"{slot}?"):
            break
    return play


@pytest.mark.parametrize(
    "sentence",
    ["tomorrow at 7:30pm for 4 people", "7 rưỡi tối mai, bốn người", "toi mai 19h30 4 nguoi"],
)
def test_one_sentence_fills_several_slots(sentence):
    play = asked_for("day")
    assert play(sentence) == "Name?"
    assert play.slots.items() >= {"day": "2027-01-03", "time": "19:30", "people": 4}.items()


def test_a_visitor_corrects_an_earlier_slot_and_is_told():
    assert asked_for("name")("actually make it 8pm") == "Changed to 20:00. Name?"


def test_a_side_question_goes_to_the_model_and_the_scene_comes_back():
    play = asked_for("day")
    for text in ("is there parking?", "is it busy on Friday?", "quán có wifi không") * 2:
        assert play(text) == f"{MODEL} Day?"
    assert play.suggestions == ["Today"]


def test_side_questions_can_be_turned_off():
    play = asked_for("day", BOOKING.replace("  slots:", "  side_questions: false\n  slots:"))
    assert play("is there parking?") == "Sorry, I did not understand that. Day?"


@pytest.mark.parametrize("kind", ["name", "text"])
def test_a_free_text_slot_does_not_eat_the_request_to_leave(kind):
    source = BOOKING.replace("type: name", f"type: {kind}")
    leaving, named = asked_for("name", source), asked_for("name", source)
    assert (leaving("thôi, hủy đi"), leaving.scene) == ("Okay, I have cancelled that.", None)
    assert (named("Huy"), named.slots["who"]) == ("Phone?", "Huy")


def test_a_value_that_the_slots_condition_refuses_is_asked_for_again():
    play = asked_for("people")
    assert play("40") == "Up to 12. How many?"
    assert play("10") == "Name?"


def test_an_intents_value_passes_the_same_condition():
    play = Play(BOOKING)
    assert play("book a table for 40 people").startswith("Up to 12.")
    assert play.slots == {}


def test_a_choice_that_is_not_made_is_no_answer():
    assert asked_for("day")("Friday or Saturday") == "Sorry, I did not understand that. Day?"


def test_asking_again_for_what_is_under_way_keeps_the_answers():
    play = asked_for("people")
    assert play("book a table") == "People?"
    assert play("book a table for 3 people") == "Name?"


def test_the_catalog_is_searched_only_when_a_place_could_matter():
    play = Play(BOOKING)
    play("good coffee near Phở Hòa")
    assert not play.sent(FindPlaces)


def test_places_of_one_name_are_shown_and_none_is_picked():
    play = Play(BOOKING)
    play("book a table")
    assert play("Ốc Đào").endswith('<place id="p3" /> <place id="p4" /> Where?')
    assert (play.slots, play.outcome.reply.place_ids) == ({}, ["p3", "p4"])


def test_a_list_slot_takes_every_value():
    play = Play("""
        handlers: [{intent: system.start, go_to: A}]
        types: [{name: topping, entries: [{name: egg}, {name: ham}, {name: cheese}]}]
        scenes: [{name: A, slots: [{name: toppings, type: topping, is_list: true}, {name: more}]}]
    """)
    play.open()
    play("egg and cheese")
    assert play.slots == {"toppings": ["egg", "cheese"]}


class TestButtons:
    def test_a_button_starts_its_scene_with_its_values(self):
        play = Play(BOOKING)
        assert play(Pressed("Book", "book", {"place": "p2"})) == "Day?"
        assert play.slots["place"]["id"] == "p2"

    def test_a_button_that_begins_the_conversation_skips_the_greeting(self):
        greeting = "handlers: [{intent: system.start, say: [{text: Hello.}]}, "
        play = Play(BOOKING.replace("handlers: [", greeting, 1))
        assert (play(Pressed("", "book")), play("Phở Hòa")) == ("Where?", "Day?")

    def test_an_old_button_does_its_own_job_and_leaves_the_question_and_the_count(self):
        play = asked_for("phone")
        play("xyzzy")
        answer = play(Pressed("0909 999 999", "book", {"place": "p2"}))
        assert answer == "Changed to Bún Bò Huế. Phone?"
        assert ("phone" in play.slots, play.memory.visit["no_match"]) == (False, 1)

    def test_an_old_buttons_text_is_never_a_slots_value(self):
        assert asked_for("name")(Pressed("Choose Lan")) == f"{MODEL} Name?"

    @pytest.mark.parametrize(
        "button",
        [
            Pressed("Book", "gone"),
            Pressed("Book", "book", {"place": "p99"}),
            Pressed("Book", "system.action_done"),
        ],
    )
    def test_a_button_that_leads_nowhere_says_so(self, button):
        assert asked_for("phone")(button) == "That button no longer works. Phone?"


class TestTools:
    def test_the_tool_gets_plain_values_once(self):
        play = asked_for("nothing")
        play("7pm")
        arguments = {"place_id": "p1", "time": "19:00", "party_size": 4}
        assert play.sent(RunTool) == [RunTool("book_table", arguments)]

    def test_a_correction_proposes_the_action_anew(self):
        play = asked_for("nothing")
        assert play("make it 8pm") == "Changed to 20:00. Please confirm."
        assert [call.arguments["time"] for call in play.sent(RunTool)] == ["19:00", "20:00"]

    def test_an_argument_that_the_tool_refuses_is_asked_for_again(self):
        closed = StepError("closed", for_visitor="It is closed then.", argument="time")
        play = asked_for("phone", RunTool=closed)
        assert play("0903123456") == "It is closed then. Time?"
        del play.answers["RunTool"]
        assert play("6pm") == "Please confirm."

    def test_the_actions_end_is_an_intent(self):
        play = asked_for("nothing")
        assert (play(Decided("book_table", is_done=False)), play.scene) == ("", "Book")
        assert (play(Decided("book_table", is_done=True)), play.scene) == ("", None)

    def test_a_message_that_only_leaves_the_scene_is_the_models_to_answer(self):
        play = asked_for("nothing")
        assert (play("find me a museum"), play.scene) == (MODEL, None)


class TestWithAModel:
    def test_it_is_not_asked_while_the_rules_are_sure(self):
        assert not asked_for("nothing").sent(Interpret)

    def test_it_takes_over_where_they_are_not(self):
        play = asked_for("people", Interpret=Interpretation("answer", values={"people": "3"}))
        assert play("the usual gang from the office") == "Name?"
        assert play.slots["people"] == 3
        assert play.sent(Interpret)[0].asked == "people"

    @pytest.mark.parametrize(
        "answer",
        [
            Interpretation("answer", values={"day": "2027-02-31", "place": "p99", "other": 1}),
            Interpretation("answer", "system.action_done"),
            Interpretation("unclear"),
        ],
    )
    def test_its_values_pass_the_same_validation(self, answer):
        play = asked_for("day", Interpret=answer)
        assert play("the day after my exams") == "Sorry, I did not understand that. Day?"

    def test_the_rules_guess_stands_if_it_adds_nothing(self):
        play = asked_for("time", Interpret=Interpretation("unclear"))
        assert (play("7h"), play.slots["time"]) == ("People?", "19:00")
        assert play.sent(Interpret)

    def test_it_can_hear_a_wish_to_leave(self):
        play = asked_for("day", Interpret=Interpretation("cancel"))
        assert play("we will cook at home") == "Okay, I have cancelled that."

    def test_it_can_start_a_scene_with_checked_values(self):
        play = Play(BOOKING, Converse=Begin("Book", {"place": "p1", "day": "never", "people": 2}))
        assert play("we would love to eat at the first one") == f"{MODEL} Day?"
        assert list(play.slots) == ["place", "people"]


class TestOpenScenes:
    SOURCE = """
        variables: {angry: {type: boolean, default: false}}
        intents: [{name: support, phrases: [support]}, {name: bye, phrases: [goodbye]}]
        handlers: [{intent: support, go_to: Support}]
        scenes:
        - name: Support
          open: true
          conditions: [{when: angry, say: [{text: A person will come.}], go_to: system.end}]
          handlers: [{intent: bye, say: [{text: Bye.}], go_to: system.chat}]
    """

    def test_the_model_answers_whatever_no_intent_takes(self):
        play = Play(self.SOURCE)
        assert [play(text) for text in ("support", "a", "b", "c")] == [MODEL] * 4
        assert {request.scene.name for request in play.sent(Converse)} == {"Support"}
        assert play("goodbye") == "Bye."

    def test_conditions_run_after_the_model_has_set_variables(self):
        play = Play(self.SOURCE)
        play("support")
        play.answers["Converse"] = lambda request: play.memory.variables.set({"angry": True})
        assert play("this is useless") == f"{MODEL} A person will come."
