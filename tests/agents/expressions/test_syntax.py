import dataclasses
import random
import unicodedata
from contextlib import suppress

import pytest
import yaml

from agents.expressions import EvaluationError, ExpressionError, ModelValue, Path, parse
from agents.expressions.limits import MAX_DEPTH, MAX_LENGTH


@pytest.mark.parametrize(
    ("source", "column", "words"),
    [
        ("", 1, "empty"),
        (" \n", 1, "empty"),
        ("a +", 4, "missing at the end"),
        ("if a then b", 12, "missing at the end"),
        ('a = "open', 5, "quote that opens here"),
        ("a = “open", 5, "quote that opens here"),
        ("1 + (2 * (3)", 5, "needs a closing “)”"),
        ("[1, (2]", 5, "needs a closing “)”"),
        ("a[1", 2, "needs a closing “]”"),
        ('(llm: "x"', 1, "needs a closing “)”"),
        ("a)", 2, "closes nothing"),
        ("()", 2, "“)” is not expected"),
        ("a b", 3, "“b” is not expected"),
        ("a +\n  * b", 7, "“*” is not expected"),
        ("a % 2", 3, "“%” is not expected"),
        ("a\u200b", 2, "U+200B"),
        ("a & b", 3, "AND or OR"),
        ("1 < a < 3", 7, "two things at a time"),
        ("a => 3", 4, "Compare with one of"),
        ("{{count}} + 1", 2, "name alone"),
        ("$session.params.x", 1, "name alone"),
        ("phone = 0901234567", 9, "in quotes"),
        ("price < 100.000", 9, "thousands"),
        ("1e999999999", 1, "too large"),
        ("9" * 5000, 1, "too large"),
        (r'"C:\data"', 4, "backslash"),
        (r'"\u0000"', 1, "cannot be stored"),
        (r'"\ud800"', 1, "cannot be stored"),
        ('"\ud800"', 1, "cannot be stored"),
        ("1 + len(a)", 5, "only functions"),
        ('a.startsWith("x")', 2, "only functions"),
        ('(llm date: "When")', 6, "boolean, string, number or integer"),
        ('(llm number ["1"]: "Which")', 6, "Only a string"),
        ('(llm: " ")', 7, "Say what"),
        ("(llm: angry)", 7, "like this"),
        ('(llm "angry")', 6, "like this"),
        ("a" * (MAX_LENGTH + 1), MAX_LENGTH + 1, "characters"),
        ("1" + "+1" * (MAX_DEPTH + 1), 2 * MAX_DEPTH + 2, "inside one another"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistake_is_explained_with_its_column(source, column, words):
    with pytest.raises(ExpressionError) as caught:
        parse(source)
    assert caught.value.column == column
    assert str(caught.value).startswith(f"Column {column}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("1 + 2", []),
        ('scene.slots.status = "FINAL"', [("scene", "slots", "status")]),
        ("a['b'][0].c", [("a", "b", "0", "c")]),
        ("a.b[c.d].e", [("a", "b"), ("c", "d")]),
        ('a.b.contains(c) ? size(d) : {"k": [e]}', [("a", "b"), ("c",), ("d",), ("e",)]),
        ("false AND secret__key", [("secret__key",)]),
        ("order + android + note + iffy", [("order",), ("android",), ("note",), ("iffy",)]),
        ("size + (llm) + a.if.in.or", [("size",), ("llm",), ("a", "if", "in", "or")]),
        (unicodedata.normalize("NFD", "số_khách.đã_đặt"), [("số_khách", "đã_đặt")]),
    ],
)
def test_every_variable_read_is_listed(source, parts):
    assert [path.parts for path in parse(source).paths] == parts


def test_model_values_are_listed_in_source_order():
    expression = parse(
        '(llm: "Angry") ? (llm string ["a", “b”]: "Team") : (LLM Integer: \'N\') + n'
    )
    assert expression.model_values == (
        ModelValue("boolean", "Angry", (), 1),
        ModelValue("string", "Team", ("a", "b"), 18),
        ModelValue("integer", "N", (), 52),
    )
    assert expression.paths == (Path(("n",), 73),)
    assert expression.evaluate({"n": 1}, [True, "b", 4]) == "b"
    assert expression.evaluate({"n": 1}, [False, "b", 4]) == 5


def test_a_cached_expression_cannot_be_changed():
    expression = parse("[1]")
    expression.evaluate({}).append(2)
    assert parse("[1]") is expression
    assert expression.evaluate({}) == [1]
    with pytest.raises(dataclasses.FrozenInstanceError):
        expression.source = "2"


@pytest.mark.parametrize(
    ("before", "after"),
    [("-", ""), ("NOT ", ""), ("[", "]"), ("", ".a"), ("a[", "]"), ("(a OR ", ")"), ("a?a:", "")],
)
def test_nesting_works_up_to_the_cap_and_is_refused_beyond_it(before, after):
    parse(before * MAX_DEPTH + "0" + after * MAX_DEPTH).evaluate({})
    with pytest.raises(ExpressionError, match="inside one another"):
        parse(before * 1000 + "0" + after * 1000)


def test_brackets_and_long_alternatives_are_not_depth():
    assert parse("(" * 4000 + "1" + ")" * 4000).evaluate({}) == 1
    assert parse(" OR ".join(f"a = {n}" for n in range(500))).holds({"a": 499})


def test_no_text_crashes_the_parser_or_the_evaluator():
    pieces = [
        *"()[]{}.,:?+-*/!=<>\"'“”‘’\\ \n\0\ud800\u0301$&|%²ı",
        *["a", "b", "a.k", "số", "0", "1", "2.5", "1e308", '"x"', r"\u12", "size(", ".contains("],
        *[" and ", " OR ", " not ", " in ", "if ", " then ", " else ", "null", "True", "llm"],
        *['(llm: "x")', "(llm string", "[1]", '{"k": a}'],
    ]
    valid = [
        ["if ", "a.k", " in ", "[", "1", ",", "b", "]", " then ", "size(", "a", ")", " else ", "0"],
        ["(llm string", "[", '"x"', "]", ":", '"x"', ")", "+", "b", "*", "2.5"],
        ["!", "a", "[", '"x"', "]", ".contains(", "b", ")", "?", "1", "/", "b", ":", "null"],
    ]
    rng = random.Random(6)
    parsed = 0
    for _ in range(10_000):
        words = list(rng.choice([*valid, rng.choices(pieces, k=rng.randint(1, 8))]))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randint(0, 1)] = rng.choices(pieces, k=rng.randint(0, 1))
        source = "".join(words)
        try:
            expression = parse(source)
        except ExpressionError as error:
            column, message = error.column, str(error)
        else:
            parsed += 1
            with suppress(EvaluationError):
                expression.evaluate({"a": {"k": [1]}, "b": rng.choice([0, 2, "x", None])}, ["x"])
            continue
        assert 1 <= column <= len(source) + 1, source
        assert message.isprintable(), source
    assert parsed > 1000


def test_every_condition_in_googles_samples_parses(shared_data):
    scenes = (shared_data / "actions-builder").rglob("scenes/*.yaml")
    conditions = [
        event["condition"]
        for scene in scenes
        for event in (yaml.safe_load(scene.read_text()) or {}).get("conditionalEvents", [])
    ]
    assert len(conditions) >= 20
    for condition in conditions:
        assert parse(condition).holds({}) is (condition == "true"), condition
