from cards.comparison import compare, compare_text
from cards.design import Design
from cards.fields import Field


def test_only_the_parts_that_differ_are_listed():
    old = Design((Field("price"),), {"text": "a", "web": "b"}, {"x": 1, "y": 2})
    new = Design((Field("price", "money", True),), {"text": "a", "fb": "c"}, {"y": 2, "x": 1})

    differences = {d.title: [line.kind for line in d.lines] for d in compare(old, new)}

    assert differences == {
        "Fields": ["removed", "added"],
        "Tab web": ["removed"],
        "Tab fb": ["added"],
    }


def test_the_changed_words_of_a_line_are_marked():
    removed, added = compare_text("", "Gói cũ nhé", "Gói mới nhất nhé").lines

    assert (removed.before, removed.changed, removed.after) == ("Gói ", "cũ", " nhé")
    assert (added.before, added.changed, added.after) == ("Gói ", "mới nhất", " nhé")


def test_lines_far_from_any_change_are_left_out():
    lines = [str(number) for number in range(1, 21)]
    changed = ["first", *lines[1:-1], "last", "more"]

    shown = compare_text("", "\n".join(lines), "\n".join(changed)).lines

    assert [line.number for line in shown] == [1, 1, 2, 3, 0, 18, 19, 20, 20, 21]
