import pytest

from tests.chat.agents.conftest import SECRET, prompt_of, result_in, tools_in
from tests.standins.client import Visitor
from tests.standins.model import CallTool

SHOP = """
    prompt: "Status: {{status}}. Points: {{points}}."
    variables:
      status: {}
      points: {type: integer, default: 9}
      branch: {default: "01", open: true}
      is_member: {type: boolean, default: true, open: true}
      secret__session: {}
    tools:
      - type: http
        name: find_order
        url: URL/đơn/{{number}}?branch={{branch}}
        allowed_when: is_member
        parameters:
          - {name: number, description: The order's number}
          - {name: lang, choices: [vi, en], required: false}
          - {name: limit, type: integer, value: 0}
        headers:
          - {name: Authorization, value: "Bearer {{secret__shop}}"}
          - {name: X-Branch, value: "{{branch}}"}
        assignments:
          - {variable: status, path: order.items.0.status}
          - {variable: points, path: order.points}
          - {variable: secret__session, path: session}
"""
PATH = "/%C4%91%C6%A1n/A1"


@pytest.fixture
def shop(service):
    return SHOP.replace("URL", service.url)


@pytest.fixture
def find(operator, model, shop):
    """Has the model call the tool once, and returns what it is told."""

    def find(visitor=None, **arguments):
        model.reply(CallTool("find_order", {"number": "A1"} | arguments))
        model.reply("There.")
        with (visitor or operator.visitor_of(shop)).connect() as socket:
            assert socket.answer_to()["status"] == "completed"
        return result_in(model.requests[-1])

    return find


def test_a_request_is_built_from_the_model_variables_and_constants(find, service, model):
    find(number="../a b?c=#{{secret__shop}}", lang="vi", limit=99, other=1)
    [request] = service.requests
    assert request.path == "/%C4%91%C6%A1n/..%2Fa%20b%3Fc%3D%23%7B%7Bsecret__shop%7D%7D"
    assert request.query == {"branch": "01", "lang": "vi", "limit": "0"}
    assert request.headers["Authorization"] == f"Bearer {SECRET}"
    assert (request.headers["X-Branch"], request.headers["Idempotency-Key"]) == ("01", None)
    schema = tools_in(model.requests[0])["find_order"]["parameters"]
    assert (list(schema["properties"]), schema["required"]) == (["number", "lang"], ["number"])


def test_parts_of_the_response_go_into_variables_and_secrets_stay_hidden(
    find, service, model, operator
):
    order = {"items": [{"status": "shipped"}], "echo": f"key={SECRET}"}
    service.answer(PATH, {"order": order, "session": "s3ss10n", "next": "/?s=s3ss10n"})
    response = find()["response"]
    assert (response["session"], response["order"]["echo"]) == ("[hidden]", "key=[hidden]")
    assert prompt_of(model.requests[1]).startswith("Status: shipped. Points: 9.")
    stored = operator.server.sql("SELECT trace, steps FROM chat_message")
    stored += operator.server.sql("SELECT state FROM chat_conversation")
    assert not any(secret in str(stored) for secret in (SECRET, "s3ss10n"))


def test_a_secret_that_the_service_gives_back_still_works(find, service, operator, shop):
    visitor = operator.trusted_visitor(
        operator.publish(shop.replace("secret__shop", "secret__session")),
        variables={"secret__session": "s3ss10n"},
    )
    service.answer(PATH, {"session": "s3ss10n"})
    assert find(visitor) == find(visitor) == {"status": "done", "response": {"session": "[hidden]"}}
    assert [r.headers["Authorization"] for r in service.requests] == ["Bearer s3ss10n"] * 2


def test_an_update_calls_nothing_and_holds_for_the_next_calls_parameters_and_headers(
    operator, model, service, shop
):
    update = """
      - type: update_state
        updates: [{variable: branch, expression: 'branch + "-" + (llm string: "The desk")'}]
    """
    model.reply(CallTool("update_state", {"branch": "07"}), CallTool("find_order", {"number": "1"}))
    model.reply("There.")
    with operator.visitor_of(shop + update).connect() as socket:
        socket.answer_to()
    [request] = service.requests
    assert (request.query["branch"], request.headers["X-Branch"]) == ("01-07", "01-07")


@pytest.mark.parametrize(
    "arguments", [{"number": None}, {"number": ".."}, {"number": {}}, {"lang": "fr"}]
)
def test_bad_arguments_send_nothing(find, service, arguments):
    assert find(**arguments)["argument"] in arguments
    assert service.requests == []


@pytest.mark.parametrize("variables", [{"is_member": False}, {"branch": "1\r\nX-Admin: yes"}])
def test_no_permission_or_a_line_break_in_a_header_sends_nothing(
    find, service, operator, shop, variables
):
    assert "error" in find(operator.visitor_of(shop, variables=variables))
    assert service.requests == []


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"status": 500}, "HTTP 500"),
        ({"hold": True}, "the time ran out"),
        ({"body": b"x" * 1_100_000}, "is over 1000000 bytes"),
    ],
)
def test_the_model_is_told_of_a_failure(find, service, operator, shop, answer, reason):
    service.answer(PATH, **answer)
    patience = f"timeout: {1 if 'hold' in answer else 20}"
    result = find(operator.visitor_of(shop.replace("allowed_when: is_member", patience)))
    assert (result["status"], reason in result["error"]) == ("failed", True)


def test_a_redirect_to_a_private_address_is_refused(find, service, private_service):
    service.answer(PATH, status=302, headers={"Location": private_service.url})
    assert "not a public address" in find()["error"]


def test_a_long_response_is_cut_for_the_model(find, service):
    service.answer(PATH, {"order": {"points": "many", "notes": "x" * 50_000}})
    result = find()
    assert len(result["response"]) < 6100
    assert result["not_kept"] == ["points must be a whole number."]


def test_a_withdrawn_tool_leaves_conversations_under_way(find, service, operator, model, shop):
    slug = operator.publish(shop)
    visitor = Visitor(operator.server, agent=slug)
    operator.publish("prompt: No more tools.", slug)
    assert "No such tool" in find(visitor)["error"]
    assert (service.requests, prompt_of(model.requests[0])[:7]) == ([], "Status:")
