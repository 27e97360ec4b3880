import pytest

from chat import counts


@pytest.fixture(autouse=True)
def set_time(settings, monkeypatch):
    settings.REDIS_URL = ""
    monkeypatch.setattr(counts, "_in_memory", {})

    def set_time(now):
        monkeypatch.setattr(counts, "_window", lambda seconds: now // seconds)

    set_time(0)
    return set_time


def test_each_length_of_window_turns_by_itself_and_leaves_nothing(set_time):
    assert [counts.count(name, 60) for name in "aab"] == [1, 2, 1]
    assert counts.count("login", 900) == 1
    set_time(60)
    assert (counts.count("a", 60), counts.count("login", 900)) == (1, 2)
    assert counts._in_memory[60] == (1, {"a": 1})


def test_a_use_given_back_in_the_next_window_earns_no_credit(set_time):
    counts.count("a", 60)
    set_time(60)
    counts.give_back("a", 60)
    assert counts.count("a", 60) == 1


def test_a_flood_of_names_pushes_out_the_longest_unused(monkeypatch):
    monkeypatch.setattr(counts, "_MAX_NAMES", 2)
    assert [counts.count(name, 60) for name in "abacab"] == [1, 1, 2, 1, 3, 1]
