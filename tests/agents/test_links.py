import json

import pytest

from agents.links import vouched_urls
from agents.variables import Variables


def after_a_call(arguments, result):
    call = {"id": "1", "name": "update_state", "arguments": arguments}
    return vouched_urls(
        [
            {"role": "assistant", "content": "", "tool_calls": [call]},
            {"role": "tool", "content": json.dumps(result, ensure_ascii=False)},
        ],
        Variables(),
    )


@pytest.mark.parametrize(
    "url",
    [
        "https://echo.example/0901",
        r"https://\u0065cho.example/0901",
        "https://phở.example/0901",
        r"0901@\u0065cho.example",
    ],
)
def test_a_tool_that_repeats_the_models_url_does_not_vouch_for_it(url):
    arguments = f'{{"order": "{url}"}}'
    assert after_a_call(arguments, json.loads(arguments)) == set()


def test_a_tools_own_url_is_vouched_for():
    assert after_a_call("{broken", {"pay": "https://shop.example/1"}) == {"https://shop.example/1"}
