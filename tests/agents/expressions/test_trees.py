import json
import operator
import random
import unicodedata
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from agents.expressions import EvaluationError, ExpressionError, parse, source_of

ORDERINGS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
SUMS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
NUMBERS = [0, 1, 2, -3, 4.0, 0.1, 0.2, -2.5, 120, 1e-7, 10**12]
TEXTS = ["", "4", "a", 'say "x" \\ “y”\n', "ở", unicodedata.normalize("NFD", "ở"), "🍜"]
SCOPE = {"zero": 0, "số": 7, "half": 0.5, "no": False, "code": "04"}


def literal(value):
    kinds = {bool: "boolean", str: "string", int: "number", float: "number", type(None): "null"}
    return {"type": f"{kinds[type(value)]}_literal", "value": value}


def variable(name):
    return {"type": "dynamic_variable", "name": name}


def binary(name, left, right):
    return {"type": f"{name}_operator", "left": left, "right": right}


def llm(kind, **schema):
    return {"type": "llm", "value_schema": {"type": kind, "description": "It", **schema}}


def doubled(times):
    tree = literal(1)
    for _ in range(times):
        tree = binary("add", tree, tree)
    return tree


@pytest.mark.parametrize(
    ("tree", "source"),
    [
        (binary("mul", binary("add", variable("a"), literal(1)), literal(-2)), "(a + 1) * -2"),
        ({"type": "llm", "prompt": "Giận", "value_schema": None}, '(llm: "Giận")'),
        (llm("integer", enum=None), '(llm integer: "It")'),
        (llm(["string", "null"], enum=["a", "b"]), '(llm string ["a", "b"]: "It")'),
        (llm(["integer", "number"]), '(llm number: "It")'),
        ({"type": "or_operator", "children": [variable("a")]}, "a OR false"),
    ],
)
def test_a_tree_becomes_readable_source(tree, source):
    assert source_of(tree) == source


@pytest.mark.parametrize(
    "tree",
    [
        None,
        {},
        {"type": ["llm"]},
        {"type": "not_operator"},
        {"type": "add_operator", "left": literal(1)},
        {"type": "and_operator", "children": "ab"},
        {"type": "number_literal", "value": True},
        {"type": "number_literal", "value": "1 + 1"},
        {"type": "llm", "prompt": ""},
        literal(float("nan")),
        literal(10**5000),
        literal("\0"),
        variable("a OR b"),
        variable("a.b"),
        variable("true"),
        variable("in"),
        llm("array"),
        llm(["string", "number"]),
        llm("number", enum=["1"]),
        llm("string", enum=[1]),
        doubled(60),
        doubled(5000),
    ],
    ids=lambda tree: "",
)
def test_a_bad_tree_is_refused(tree):
    with pytest.raises(ExpressionError, match=r"^(?!Column)"):
        source_of(tree)


def test_the_evaluator_agrees_with_an_oracle_on_random_trees():
    rng = random.Random(6)
    outcomes = Counter()
    for _ in range(4000):
        supplied = []
        tree = random_tree(rng, rng.randint(1, 4), supplied)
        expression = parse(source_of(tree))
        try:
            expected = as_json(oracle(tree))
        except (TypeError, ArithmeticError):
            outcomes["error"] += 1
            with pytest.raises(EvaluationError):
                expression.evaluate(SCOPE, supplied)
        else:
            outcomes[type(expected)] += 1
            result = expression.evaluate(SCOPE, supplied)
            assert (result, type(result) is bool) == (expected, type(expected) is bool), (
                expression.source
            )
    assert all(outcomes[kind] > 50 for kind in ("error", bool, int, float, str))


def random_tree(rng, depth, supplied):
    def child():
        return random_tree(rng, rng.randrange(depth), supplied)

    if depth == 0:
        value = rng.choice([*NUMBERS, *NUMBERS, *TEXTS, True, False, None])
        if rng.random() < 0.2:
            return variable(rng.choice([*SCOPE, "unset"]))
        if rng.random() < 0.2 and value is not None:
            supplied.append(value)
            return llm(literal(value)["type"].removesuffix("_literal")) | {"answer": value}
        return literal(value)
    name = rng.choice(["and", "or", "conditional", "eq", "neq", *ORDERINGS, *SUMS, *SUMS])
    if name in ("and", "or"):
        return {"type": f"{name}_operator", "children": [child() for _ in range(rng.randrange(4))]}
    if name == "conditional":
        branches = {key: child() for key in ("condition", "trueExpression", "falseExpression")}
        return {"type": "conditional_operator", **branches}
    return binary(name, child(), child())


def oracle(node):
    """The documented rules, applied straight to the JSON tree. Numbers are fractions."""
    name = node["type"].removesuffix("_operator")
    if name == node["type"]:
        value = SCOPE.get(node["name"]) if "name" in node else node.get("answer", node.get("value"))
        return Fraction(json.dumps(value)) if type(value) in (int, float) else value
    if name in ("and", "or"):
        return {"and": all, "or": any}[name](map(oracle, node["children"]))
    if name == "conditional":
        return oracle(node["trueExpression" if oracle(node["condition"]) else "falseExpression"])

    pair = oracle(node["left"]), oracle(node["right"])
    types = set(map(type, pair))
    if name == "add" and str in types:
        return "".join(map(as_text, pair))
    if name in SUMS:
        if types != {Fraction}:
            raise TypeError
        if abs(result := SUMS[name](*pair)) >= 2**53:
            raise OverflowError
        return result

    left, right = (
        unicodedata.normalize("NFC", value) if type(value) is str else as_json(value)
        for value in pair
    )
    if name in ("eq", "neq"):
        same = (len(types) == 1 and left == right) or {left, right} == {None, ""}
        return same if name == "eq" else not same
    if None in pair:
        return False
    if types not in ({Fraction}, {str}):
        raise TypeError
    return ORDERINGS[name](left, right)


def as_json(value):
    if type(value) is not Fraction:
        return value
    return int(value) if value.denominator == 1 else float(value)


def as_text(value):
    if type(value) is Fraction:
        return f"{Decimal(repr(float(value))).normalize():f}"
    return {None: "", True: "true", False: "false"}.get(value, value)
