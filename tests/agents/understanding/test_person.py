import pytest

from agents.understanding.person import asks_for_person, gives_up_waiting


@pytest.mark.parametrize(
    "text",
    [
        "Can I talk to a human?",
        "I want to speak with a real person please",
        "This is useless. Connect me to your staff",
        "I don't understand, let me talk to someone",
        "I need a human",
        "could I chat with a member of staff about my booking",
        "live agent",
        "Human!",
        "Cho mình gặp nhân viên",
        "cho minh gap nhan vien voi",
        "Tôi muốn nói chuyện với người thật",
        "chuyển mình qua tư vấn viên nhé",
        "Gặp quản lý được không?",
        "nhân viên ơi",
    ],
)
def test_asks_for_a_person(text):
    assert asks_for_person(text)


@pytest.mark.parametrize(
    "text",
    [
        "A table for one person",
        "I need a person to guide me round the old town",
        "Am I talking to a human?",
        "Are you a real person?",
        "I don't want to talk to a human",
        "Which hotel has friendly staff?",
        "Where can I talk to the manager of Phở Hòa?",
        "How do I speak to a travel agent?",
        "Quán nào nhân viên thân thiện?",
        "Không cần gặp nhân viên đâu",
        "Hôm qua mình gặp nhân viên rất dễ thương",
        "Mình đang nói chuyện với người thật à?",
        "bàn cho 2 người",
    ],
)
def test_only_speaks_of_one(text):
    assert not asks_for_person(text)


def test_giving_up_is_not_any_cancellation():
    assert all(map(gives_up_waiting, ["Stop waiting", "never mind!", "Không chờ nữa", "thoi"]))
    assert not any(map(gives_up_waiting, ["cancel my booking", "hủy bàn", "thôi đổi sang 7h"]))
