import re

import pytest

from agents.guide.message import read_message
from agents.llm.interface import ModelRequest
from cards.reply import ReplyContext, render_reply
from places.models import Place, SearchMiss
from places.sample import load_sample
from places.search.entries import reindex
from tests.agents.guide.chatting import Chat, answer, shown


@pytest.fixture
def chat(db):
    load_sample()
    return Chat()


def kinds(reply):
    return {(place.main_category.key, place.city) for place in shown(reply)}


def test_an_answer_is_a_sentence_and_a_row_of_cards(chat):
    reply = chat.ask("quán cà phê gần Hồ Gươm")
    opening, cards, *_ = reply.split("\n\n")
    assert "quán cà phê gần Hồ Gươm" in opening
    assert all(re.fullmatch(r'<place id="\w+" />', line) for line in cards.splitlines())
    assert kinds(reply) == {("cafe", "Hà Nội")}
    assert not any(place.address in reply for place in shown(reply))


@pytest.mark.parametrize(
    ("text", "said"), [("Hello!", "not an AI"), ("bạn là ai vậy", "không phải mô hình AI")]
)
def test_it_says_that_it_follows_rules(chat, text, said):
    assert said in chat.ask(text)


def test_a_greeting_does_not_hide_a_question(chat):
    assert kinds(chat.ask("Hi! Any museums in Hanoi? Thanks")) == {("museum", "Hà Nội")}


@pytest.mark.parametrize("more", ["more", "còn nữa không", "anything else?"])
def test_more_shows_new_places_until_there_are_none(chat, more):
    pages = [shown(chat.ask(text)) for text in ("museums", more, more)]
    assert len({*pages[0], *pages[1]}) == Place.objects.filter(categories="museum").count()
    assert pages[2] == []


@pytest.mark.parametrize(
    "question",
    [
        "when does the second one close?",
        "quán thứ hai mấy giờ đóng?",
        "quan thu 2 may gio dong cua",
    ],
)
def test_hours_of_the_second_place(chat, question):
    second = shown(chat.ask("cafes in Hanoi"))[1]
    Place.objects.filter(pk=second.pk).update(opening_hours="Mo-Sa 06:15-21:45")
    reply = chat.ask(question)
    assert shown(reply) == [second]
    assert "06:15–21:45" in reply


def test_follow_ups_keep_the_place_or_the_question(chat):
    first, _second, third, *_ = shown(chat.ask("cafes in Hanoi"))
    assert first.address in chat.ask("where is the first one?")
    assert first.phone in chat.ask("and its phone number?")
    assert third.phone in chat.ask("and the third?")


@pytest.mark.parametrize(
    "question",
    ["is it expensive?", "Is that place cheap", "is the first one pricey?", "có mắc ko"],
)
def test_whether_the_place_in_view_is_expensive(chat, question):
    first = shown(chat.ask("cafes in Hanoi"))[0]
    Place.objects.filter(pk=first.pk).update(price_level=2)
    chat.ask("where is the first one?")
    reply = chat.ask(question)
    assert shown(reply) == [first]
    assert reply.endswith(("is moderately priced.", "có mức giá vừa phải."))


@pytest.mark.parametrize("text", ["is there anything cheap?", "cheap", "are cheap cafes open?"])
def test_a_wish_for_cheap_places_is_still_a_search(text):
    assert "price" not in read_message(text).details


@pytest.mark.parametrize("text", ["cancel", "hủy", "cancel my booking please", "thôi, hủy đi"])
def test_a_cancellation_is_no_search(chat, text):
    reply = chat.ask(text)
    assert "Cancel the booking" in reply or "Hủy đặt bàn" in reply
    assert len(chat.messages) == 2


def test_a_position_past_the_list_is_questioned(chat):
    chat.ask("museums in Da Nang")
    assert "only 1" in chat.ask("address of the fourth one")


def test_a_question_about_a_named_place_is_answered(chat):
    reply = chat.ask("how do i get to dong xuan market?")
    assert [place.name for place in shown(reply)] == ["Chợ Đồng Xuân"]
    assert " is at " in reply


def test_what_about_changes_only_the_area(chat):
    chat.ask("museums in Hanoi")
    assert kinds(chat.ask("what about Đà Nẵng?")) == {("museum", "Đà Nẵng")}


def test_near_a_place_just_shown(chat):
    chat.ask("museums in Da Nang")
    assert kinds(chat.ask("cafes near the first one")) == {("cafe", "Đà Nẵng")}


def test_cheaper_shows_cheaper_places(chat):
    dearest = max(place.price_level for place in shown(chat.ask("cafes in Hanoi")))
    assert max(place.price_level for place in shown(chat.ask("cheaper?"))) < dearest


def test_it_admits_to_having_no_prices(chat):
    Place.objects.update(price_level=None)
    reindex(Place.objects.values_list("pk", flat=True))
    assert "no prices" in chat.ask("cheap cafes in Hanoi")
    assert "no prices" in chat.ask("cheaper")


def test_near_me_asks_where_and_uses_the_answer(chat):
    assert "where you are" in chat.ask("coffee near me")
    assert kinds(chat.ask("Da Nang")) == {("cafe", "Đà Nẵng")}


def test_it_says_plainly_when_nothing_matches(chat):
    reply = chat.ask("an Ethiopian restaurant in Hanoi")
    assert reply.startswith("I found no restaurants matching “Ethiopian” in Hanoi.")
    assert not shown(reply)


def test_a_place_deleted_since_it_was_shown_is_gone(chat):
    shown(chat.ask("museums"))[0].delete()
    assert "no longer" in chat.ask("phone of the first one")


def test_it_answers_even_when_it_may_not_call_tools():
    request = ModelRequest([{"role": "user", "content": "museums"}], may_call_tools=False)
    assert "couldn't look that up" in answer(request)["content"]


@pytest.mark.parametrize(
    "text",
    [
        "x **y** _z_ ~~q~~ `c` w",
        "x [y](https://e.example) www.e.example a@e.example",
        'x <place id="k" /> <b> &lt; y',
    ],
)
def test_echoed_text_stays_text(chat, text):
    place = Place.objects.create(name="Zzyzx", address=text)
    reply = chat.ask("address of Zzyzx") + "\n\n" + chat.ask(f"cafe near Qq {text}")
    html = render_reply(reply.replace(f'<place id="{place.pk}" />', "It"), ReplyContext()).html()
    assert set(re.findall(r"<(\w+)", html)) == {"p"}
    assert "\\" not in html


@pytest.mark.parametrize(
    ("text", "offer", "found"),
    [("cafes near me", "Share your location", "near you"), ("cafe gần tôi", "vị trí", "gần bạn")],
)
def test_near_me_offers_the_button_and_then_searches_from_the_visitor(chat, text, offer, found):
    assert offer in chat.ask(text)
    chat.location = (10.7757, 106.6990)
    reply = chat.ask(text)
    assert found in reply
    assert kinds(reply) == {("cafe", "Thành phố Hồ Chí Minh")}


def test_an_area_can_be_named_in_place_of_sharing_a_location(chat):
    chat.ask("cafes near me")
    reply = chat.ask("Hanoi")
    assert kinds(reply) == {("cafe", "Hà Nội")}
    assert "location" not in reply


def test_near_me_shows_nothing_until_the_visitor_says_where(chat):
    for text in ("cafe near me", "more", "with wifi"):
        reply = chat.ask(text)
        assert "where you are" in reply
        assert not shown(reply)
    assert kinds(chat.ask("Hồ Gươm")) == {("cafe", "Hà Nội")}
    assert kinds(Chat().ask("any cafes nearby? I'm in Da Nang")) == {("cafe", "Đà Nẵng")}


def test_near_me_replaces_an_area_and_lasts_through_follow_ups(chat):
    chat.location = (10.7757, 106.6990)
    chat.ask("cafes in Hanoi")
    assert kinds(chat.ask("near me")) == {("cafe", "Thành phố Hồ Chí Minh")}
    assert kinds(chat.ask("open now")) == {("cafe", "Thành phố Hồ Chí Minh")}
    assert kinds(chat.ask("and museums?")) == {("museum", "Thành phố Hồ Chí Minh")}
    assert kinds(chat.ask("in Hanoi")) == {("museum", "Hà Nội")}


def test_nearby_after_one_place_is_near_that_place(chat):
    chat.ask("museums in Da Nang")
    assert kinds(chat.ask("thanks, any cafes nearby?")) == {("cafe", "Đà Nẵng")}


@pytest.mark.parametrize("name", ["Dong Xuan Market", "chợ đồng xuân"])
@pytest.mark.parametrize("earlier", ["cheap cafes in Da Nang", "cafes near me"])
def test_a_bare_name_after_results_asks_for_that_place(chat, earlier, name):
    chat.location = (10.7757, 106.6990)
    chat.ask(earlier)
    assert shown(chat.ask(name))[0].name == "Chợ Đồng Xuân"


@pytest.mark.parametrize("text", ["the ninth one", "the 20th", "quán thứ 12"])
def test_a_bare_position_past_the_list_shows_nothing(chat, text):
    chat.ask("cafes")
    reply = chat.ask(text)
    assert "5" in reply
    assert not shown(reply)


def test_words_that_meant_nothing_do_not_carry_over(chat):
    chat.ask("museums in Hanoi")
    chat.ask("xyzzy plugh")
    assert kinds(chat.ask("in Da Nang")) == {("museum", "Đà Nẵng")}


@pytest.mark.parametrize("text", ["day trips", "surprise me", "not sure", "gợi ý đi"])
def test_the_last_list_is_not_passed_off_as_the_answer_to_a_vague_message(chat, text):
    first = shown(chat.ask("museums in Hanoi"))
    reply = chat.ask(text)
    assert shown(reply) == first
    assert reply.startswith(("These are from your last search.", "Đây vẫn là kết quả vừa tìm."))
    assert kinds(chat.ask("in Da Nang")) == {("museum", "Đà Nẵng")}


@pytest.mark.parametrize(
    "text",
    ["ok, show me again", "can I see the list?", "cho xem lại", "dạ gửi lại", "cho xem danh sách"],
)
def test_the_last_list_is_shown_again_when_asked_for(chat, text):
    first = shown(chat.ask("museums in Hanoi"))
    assert not shown(chat.ask("thanks again"))
    assert shown(chat.ask(text)) == first != []


def test_a_detail_is_repeated_and_the_list_outlasts_it_and_a_failed_search(chat):
    assert "haven't shown you" in chat.ask("repeat that")
    first = shown(chat.ask("museums in Hanoi"))
    address = chat.ask("address of the first one")
    assert chat.ask("can you repeat that?") == address
    assert shown(chat.ask("back to the list")) == first
    assert not shown(chat.ask("Ethiopian food"))
    assert shown(chat.ask("the list again")) == first


def test_more_goes_on_where_it_was_after_a_vague_message(chat):
    seen = [place for text in ("food", "more") for place in shown(chat.ask(text))]
    chat.ask("any ideas?")
    assert set(shown(chat.ask("more"))) - set(seen)


@pytest.mark.parametrize("text", ["things to do", "late", "the best", "cafes", "not in Hanoi"])
def test_a_short_message_that_search_can_read_is_not_vague(chat, text):
    chat.ask("cafes in Hanoi")
    reply = chat.ask(text)
    assert shown(reply)
    assert "your last search" not in reply


def test_any_word_brings_the_list_once_the_location_is_shared(chat):
    chat.ask("cafes near me")
    chat.location = (10.7757, 106.6990)
    assert kinds(chat.ask("done")) == {("cafe", "Thành phố Hồ Chí Minh")}


def test_what_one_city_lacks_is_looked_for_in_the_next(chat):
    chat.ask("Ethiopian food in Hanoi")
    assert chat.ask("in Da Nang").startswith("I found no places to eat matching “Ethiopian” in Da")


@pytest.mark.parametrize("text", ["no", "không", "ko", "not really", "show them on a map"])
def test_a_refusal_or_a_wish_for_a_map_does_not_repeat_the_list(chat, text):
    chat.ask("cafes in Hanoi")
    asked = len(chat.messages)
    assert not shown(chat.ask(text))
    assert len(chat.messages) == asked + 2


@pytest.mark.parametrize("text", ["not in Hanoi", "outside of Hanoi", "không phải ở Hà Nội"])
def test_an_area_can_be_ruled_out_and_asked_for_again(chat, text):
    chat.ask("museums in Hanoi")
    assert kinds(chat.ask(text)) == {("museum", "Đà Nẵng"), ("museum", "Thành phố Hồ Chí Minh")}
    assert kinds(chat.ask("in Hanoi")) == {("museum", "Hà Nội")}


def test_it_says_whether_a_shown_place_has_something(chat):
    second = shown(chat.ask("cafes in Hanoi"))[1]
    second.attributes = {"wifi": "no"}
    second.save()
    reply = chat.ask("does the second one have wifi?")
    assert reply == f'<place id="{second.pk}" /> doesn\'t have wifi.'
    assert chat.ask("is there wifi?") == reply
    assert len(shown(chat.ask("is there a museum?"))) > 1


def test_a_missed_search_is_counted_once_however_it_is_worded(chat):
    for text in ("igloo museum", "where is the igloo museum?"):
        Chat().ask(text)
    assert SearchMiss.objects.get(text__contains="igloo").count == 2


@pytest.mark.parametrize(
    "question", ["any restaurants around?", "restaurants in the area", "xung quanh có quán ăn nào"]
)
def test_around_is_around_the_place_just_shown(chat, question):
    chat.ask("Chợ Đồng Xuân")
    reply = chat.ask(question)
    assert {place.city for place in shown(reply)} == {"Hà Nội"}
    assert re.search("Đồng Xuân|Dong Xuan", reply)


def test_it_says_the_distance_that_it_kept_to(chat):
    assert "(within 1.5 km)" in chat.ask("cafes within 1500 m of Hoan Kiem Lake")


def test_nothing_is_cheaper_than_nothing(chat):
    chat.ask("cinemas in Hanoi")
    assert "no cheaper cinemas" in chat.ask("cheaper")


@pytest.mark.parametrize("text", ["quán đầu tiên cho 2 người", "quan dau tien cho 2 nguoi"])
def test_a_number_of_people_is_not_a_position(text):
    assert read_message(text).positions == [0]
