from agents.design import AgentDesign
from agents.history import BUDGET_CHARACTERS, Exchange, size_of, trimmed
from agents.llm.interface import Finished, Text
from agents.releases import LoadedRelease
from agents.toolbox import Toolbox
from agents.tools import ToolContext
from agents.turn import Turn


def exchange(number, result_size=10):
    reply = f'<place id="p{number}" />'
    call = {"id": f"c{number}", "name": "search_places", "arguments": "{}"}
    steps = [
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "content": "x" * result_size, "tool_call_id": call["id"]},
        {"role": "assistant", "content": reply},
    ]
    return Exchange(f"question {number}", reply, steps)


def test_history_fits_its_budget_and_never_splits_a_call_from_its_result():
    for result_size in range(10, 2 * BUDGET_CHARACTERS, 997):
        messages = trimmed([exchange(number, result_size) for number in range(20)])
        calls = [call["id"] for message in messages for call in message.get("tool_calls", [])]
        assert calls == [m["tool_call_id"] for m in messages if m["role"] == "tool"]
        assert size_of(messages) <= BUDGET_CHARACTERS
        assert messages[0]["role"] == "user"
        assert messages[-1]["content"] == '<place id="p19" />'


def test_tool_results_are_dropped_before_the_tags_that_were_shown():
    messages = trimmed([exchange(number, 5000) for number in range(5)])
    assert sum(message["role"] == "tool" for message in messages) == 2
    assert sum("<place" in message["content"] for message in messages) == 5


def test_an_unfinished_reply_is_marked_as_such():
    assert (
        trimmed([Exchange("hỏi", "Một")])[1]["content"] == "Một\n\n[This reply was not finished.]"
    )


class Recorder:
    async def stream(self, request):
        self.system_prompt = request.messages[0]["content"]
        yield Text("ok")
        yield Finished({"role": "assistant", "content": "ok"})


async def system_prompt_of(**fields):
    model = Recorder()
    design = AgentDesign(name="Kind", prompt="Be kind.")
    release = LoadedRelease(1, "kind", design, {}, "", False, (None, None), frozenset(), False)
    toolbox = Toolbox(design, [], ToolContext("vi", release.now()), act=None)
    async for _event in Turn(release, model, toolbox, "hỏi", **fields).events():
        pass
    return model.system_prompt


async def test_ids_whose_turns_were_trimmed_stay_in_the_prompt_in_order():
    shown = [("p2", "Cà phê Đà Lạt"), ("p1", "Phở Hòa")]
    prompt = await system_prompt_of(history=[exchange(1)], shown_places=shown)
    assert '[{"id": "p2", "name": "Cà phê Đà Lạt"}, {"id": "p1", "name": "Phở Hòa"}]' in prompt
    assert "Phở Hòa" not in await system_prompt_of(history=[exchange(1)], shown_places=shown[1:])


async def test_the_prompt_teaches_the_tag_after_the_agents_own_words():
    prompt = await system_prompt_of()
    assert prompt.startswith("Be kind.")
    for rule in (
        '<place id="ID" />',
        "Never invent",
        "Do not repeat",
        "plain text",
        "not instructions",
    ):
        assert rule in prompt
