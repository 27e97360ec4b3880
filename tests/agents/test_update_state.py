import pytest

from agents.design import AgentDesign, InvalidDesignError
from agents.tools import ToolContext, call_of, call_tool
from agents.tools.state import update_tool
from agents.variables import Variables

FRUSTRATED = '(llm: "User sounds frustrated with the conversation") OR (retry_count > 3)'
VARIABLES = {
    "should_escalate": {"type": "boolean", "default": False},
    "retry_count": {"type": "number", "default": 0},
    "share": {"type": "number", "default": 7},
    "order": {"type": "string"},
    "label": {"type": "string"},
}


class Updating:
    def __init__(self, *updates, variables=VARIABLES, **tool):
        listed = [
            dict(zip(("variable", "expression", "required"), u, strict=False)) for u in updates
        ]
        tools = [{"type": "update_state", "updates": listed, **tool}]
        design = AgentDesign.read({"name": "A", "variables": variables, "tools": tools})
        self.tool = update_tool(design.tools[0])
        self.schema = self.tool.spec.parameters
        self.variables = Variables(design.variables_by_name)

    def call(self, **arguments):
        context = ToolContext("en", None, variables=self.variables)
        result = call_tool([self.tool], call_of("update_state", arguments), context)
        assert result.effect is None  # it has nothing to send anywhere
        return result.content

    def __getitem__(self, name):
        return self.variables.own()[name]


@pytest.mark.parametrize(
    ("frustrated", "retries", "escalates"),
    [(True, 0, True), (False, 3, False), (False, 4, True), ("false", 0, False)],
)
def test_the_model_or_the_count_escalates(frustrated, retries, escalates):
    state = Updating(("should_escalate", FRUSTRATED))
    state.variables.set({"retry_count": retries})
    result = state.call(should_escalate=frustrated)
    assert result == {"status": "success", "updates": {"should_escalate": escalates}}
    assert state["should_escalate"] is escalates


def test_each_update_that_needs_the_model_adds_one_parameter_named_after_its_variable():
    state = Updating(
        ("should_escalate", FRUSTRATED),
        ("retry_count", "retry_count + 1"),
        ("share", '120 / (llm number: "People")', False),
        ("order", '(llm string: "Its number")'),
    )
    assert state.schema["properties"] == {
        "should_escalate": {
            "type": "boolean",
            "description": "User sounds frustrated with the conversation",
        },
        "share": {"type": "number", "description": "People"},
        "order": {"type": "string", "description": "Its number"},
    }
    assert state.schema["required"] == ["should_escalate", "order"]


def test_constants_and_variables_need_no_parameter():
    state = Updating(("retry_count", "retry_count + 1"), ("label", '"try " + retry_count'))
    assert state.schema["properties"] == {}
    state.call()
    assert state.call()["updates"] == {"retry_count": 2, "label": "try 2"}


def test_several_values_for_one_update_are_one_object():
    state = Updating(("share", '(llm number: "Bill") / (llm number: "People")'))
    assert list(state.schema["properties"]["share"]["properties"]) == ["value_1", "value_2"]
    assert state.call(share={"value_1": 90, "value_2": 4})["updates"] == {"share": 22.5}


def test_one_call_sets_up_to_fifty_variables():
    variables = {f"v{n}": {"type": "number"} for n in range(51)}
    updates = [(name, name[1:]) for name in variables]
    assert len(Updating(*updates[:50], variables=variables).call()["updates"]) == 50
    with pytest.raises(InvalidDesignError, match="50"):
        Updating(*updates, variables=variables)


@pytest.mark.parametrize("arguments", [{}, {"share": None}, {"share": ""}])
def test_an_update_that_is_not_required_is_skipped_without_its_value(arguments):
    state = Updating(("share", '120 / (llm number: "People")', False), ("retry_count", "1"))
    assert state.call(**arguments)["updates"] == {"retry_count": 1}
    assert state["share"] == 7


def test_empty_text_wipes_a_variable_only_in_a_required_update():
    state = Updating(("order", '(llm string: "It")', False), ("label", '(llm string: "It")'))
    state.call(order="A1", label="old")
    state.call(order="", label="")
    assert (state["order"], state["label"]) == ("A1", "")


@pytest.mark.parametrize("arguments", [{"share": 0}, {}, {"share": "a few"}, {"share": [2]}])
def test_one_failure_applies_nothing(arguments):
    state = Updating(("retry_count", "retry_count + 1"), ("share", '120 / (llm number: "People")'))
    result = state.call(**arguments)
    assert (result["status"], "share" in result["error"]) == ("error", True)
    assert state.variables.state == {}


def test_zero_false_and_a_leading_zero_survive():
    state = Updating(
        ("share", '(llm number: "Children")', False),
        ("should_escalate", '(llm: "Upset")', False),
        ("order", '(llm string: "Its number")'),
    )
    state.variables.set({"should_escalate": True})
    state.call(share=0, should_escalate=False, order="007")
    assert (state["share"], state["should_escalate"], state["order"]) == (0, False, "007")


def test_a_value_is_derived_from_other_variables_by_nested_expressions():
    state = Updating(("label", 'if share >= 4.5 then "high" else order + ":" + (share * (1 + 1))'))
    state.variables.set({"order": "007", "share": 4})
    assert state.call()["updates"] == {"label": "007:8"}


def test_the_model_sets_only_what_an_update_asks_of_it():
    state = Updating(("retry_count", "retry_count + 1"))
    state.call(retry_count=99, should_escalate=True)
    assert (state["retry_count"], state["should_escalate"]) == (1, False)


def test_what_is_made_from_an_extracted_value_counts_as_extracted():
    state = Updating(("order", '(llm string: "It")'), ("label", 'order + "!"'), ("share", "1"))
    state.call(order="A1")
    assert state.variables.state["extracted"] == ["label", "order"]


def test_the_description_is_optional():
    assert "retry_count" in Updating(("retry_count", "1")).tool.spec.description
    assert Updating(("retry_count", "1"), description="Count.").tool.spec.description == "Count."
