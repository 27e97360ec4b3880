import json
import unicodedata
from types import MappingProxyType, SimpleNamespace

import pytest

from agents.expressions import EvaluationError, parse

DECOMPOSED = unicodedata.normalize("NFD", "Phở bò")
LOOP = []
LOOP.append(LOOP)
SCOPE = {
    "children": 0,
    "escalate": False,
    "rating": 4,
    "phone": "0901",
    "số_khách": 2,
    "dish": DECOMPOSED,
    "prices": {DECOMPOSED: 50_000},
    "tags": ["wifi", 4.0, True],
    "scene": MappingProxyType({"slots": {"status": "FINAL"}}),
    "long": "x" * 30_000,
    "many": list(range(100_000)),
    "accents": "a" + "\u0301\u0323" * 200_000,
    "loop": LOOP,
    "nan": float("nan"),
    "giant": 10**5000,
    "python": SimpleNamespace(secret="s"),
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("children", 0),
        ("escalate", False),
        ("phone", "0901"),
        ("[null, None, TRUE, False]", [None, None, True, False]),
        ('{"a": [1, 2,], “b”: {}}', {"a": [1, 2], "b": {}}),
        ('“a "b"” + ‘c’ + \'d\' + "“e”"', 'a "b"cd“e”'),
        (r'"\"\\\n\u1edf\ud83c\udf5c"', '"\\\nở🍜'),
        # Arithmetic
        ("1 + 2 * 3 - -4", 11),
        ("10 - 3 - 2", 5),
        ("120 / 4", 30),
        ("7 / 2", 3.5),
        ("0.1 + 0.2", 0.3),
        ("100 / 3 * 3", 100),
        ("1.5 * số_khách", 3),
        ("-children", 0),
        ("1e-300 * 1e-300", 0),
        # Joining
        ("phone + 1", "09011"),
        ('"" + 8 / 2 + " " + tags[1] + " " + 1e-7 + unset + escalate', "4 4 0.0000001false"),
        ('1 + 2 + "3"', "33"),
        # Comparing
        ("rating >= 4.5", False),
        ("rating = tags[1]", True),
        ("true == 1", False),
        ("[false] == [0]", False),
        ('"4" = rating', False),
        ('unset != ""', False),
        ('children != ""', True),
        ("escalate = null", False),
        ("unset < 1 OR unset >= 1", False),
        ('"09:00" < "10:30"', True),
        ('dish = "Phở bò"', True),
        ('accents = ""', False),
        ('{"a": 1, "b": 2} = {"b": 2, "a": 1}', True),
        # Logic
        ("rating and phone", True),
        ('children || "" || [] || {} || unset', False),
        ("true OR false AND false", True),
        ("false && 1 / 0", False),
        ("true Or 1 / 0", True),
        ("NOT rating = 5", True),
        ("!rating = 5", False),
        ('if children then 1 / children else if rating > 3 then "good" else "poor"', "good"),
        ("children ? 1 : escalate ? 2 : 3", 3),
        # Paths and collections
        ('scene.slots.status = "FINAL"', True),
        ("scene['slots'][\"status\"]", "FINAL"),
        ('prices["Phở bò"]', 50_000),
        ("tags[4 / 2]", True),
        ("[unset.a[0], tags[3], tags[-1], tags[0.5], tags[true], phone[0]]", [None] * 6),
        ("[phone.__class__, scene.items, tags.append]", [None] * 3),
        ('[4 in tags, 1 in tags, "slots" IN scene, 1 in unset]', [True, False, True, False]),
        ('"pool" not in tags', True),
        ('[dish.contains("ở"), dish.contains("PH"), tags.contains("wifi")]', [True, False, True]),
        ('unset.contains("") OR dish.contains(unset)', False),
        ("[size(dish), size(many), size(scene), size(unset)]", [6, 100_000, 1, 0]),
    ],
)
def test_results(source, expected):
    # As JSON, since Python takes 30, 30.0 and 0, False for equal.
    assert json.dumps(parse(source).evaluate(SCOPE)) == json.dumps(expected)
    assert parse(source).holds(SCOPE) is bool(expected)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("120 / children", "Division by zero"),
        ("phone > 3", "“>” does not work on text and a number"),
        ("true > false", "does not work"),
        ("phone * 2", "“*” does not work on text and a number"),
        ("unset + 1", "a missing value and a number"),
        ("true + 1", "does not work"),
        ("phone + tags", "text and a list"),
        ("size(rating)", "“size” does not work on a number"),
        ("9 in phone", "does not work"),
        ("1e15 * 10", "too large"),
        ("1 / 1e-320", "too large"),
        ("size(long + long)", "too large"),
        ("size([long, long])", "too large"),
        ("many", "too large"),
        (" AND ".join(["long = long"] * 100), "too large"),
        ("loop = loop", "inside one another"),
        ("nan", "infinite or undefined"),
        ('"" + giant', "infinite or undefined"),
        ("python", "cannot read"),
        ("python.secret", "cannot read"),
        ('(llm: "Angry")', "model is missing"),
    ],
    ids=lambda value: value[:30],
)
def test_failures(source, words):
    with pytest.raises(EvaluationError) as caught:
        parse(source).evaluate(SCOPE)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("frustrated", "retries", "expected"), [(True, 0, True), (False, 4, True), (False, 3, False)]
)
def test_escalation(frustrated, retries, expected):
    rule = parse('(llm: "User sounds frustrated with the conversation") OR (retry_count > 3)')
    assert rule.evaluate({"retry_count": retries}, [frustrated]) is expected


def test_a_result_shares_nothing_with_the_scope():
    scope = {"order": {"items": [1]}}
    parse("order").evaluate(scope)["items"].append(2)
    assert scope == {"order": {"items": [1]}}


def test_a_value_too_large_to_return_can_still_be_a_condition():
    assert parse("many").holds(SCOPE)
