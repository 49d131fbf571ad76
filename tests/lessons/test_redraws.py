"""The websocket that redraws a view while a control is held."""

import asyncio
import json
import zlib
from unittest.mock import AsyncMock, patch

import pytest
from starlette.websockets import WebSocket

from playground.lessons.common import redraws
from playground.lessons.common.encoding import encoded
from playground.lessons.common.formulas import as_html
from tests.lessons.viewing import view, views_of


def talk(*texts, origin="http://class"):
    """The scenes that answer these messages, and whether the server then hung up."""
    messages = [{"type": "websocket.receive", "text": text} for text in texts]
    messages = [{"type": "websocket.connect"}, *messages, {"type": "websocket.disconnect"}]
    scope = {"type": "websocket", "headers": [(b"host", b"class"), (b"origin", origin.encode())]}
    send, views = AsyncMock(), {"weights": views_of("neuron")["weights"]}
    turns = {"QUICK_TURN": asyncio.Lock(), "COSTLY_TURN": asyncio.Lock()}
    with patch.multiple(redraws, SHOWN_VIEWS=views, **turns):
        asyncio.run(redraws.serve(WebSocket(scope, AsyncMock(side_effect=messages), send)))
    assert not redraws.OPEN_SOCKETS
    sent = [call.args[0] for call in send.call_args_list]
    scenes = [json.loads(zlib.decompress(each["bytes"])) for each in sent if "bytes" in each]
    return scenes, sent[-1]["type"] == "websocket.close"


def held(name="weights", **settings):
    return json.dumps({"view": name, "texts": {"w1": "2"}, "actions": [{"settings": settings}]})


def test_a_redraw_sends_only_what_changed_and_adds_up_to_a_fresh_load():
    (first, second), has_hung_up = talk(held(b="1"), held(b="2"))
    fresh = encoded(view("neuron", "weights", w1=2, b=2).scene)
    assert not has_hung_up
    assert second["finding"] == fresh["finding"] != first["finding"]
    before, sent, whole = (
        [part for figure in scene["charts"]["figures"] for part in figure]
        for scene in (first, second, fresh)
    )
    assert None in sent
    assert [new or old for old, new in zip(before, sent, strict=True)] == whole


@pytest.mark.parametrize("text", ["", "{", held("unknown"), held() + " " * 200_000], ids=len)
def test_a_bad_request_ends_the_talk(text):
    assert talk(text, held()) == ([], True)


def test_another_sites_page_is_refused():
    assert talk(held(), origin="http://other.example") == ([], True)


def test_a_sentence_has_its_marks_and_no_other_markup():
    assert as_html("**a** < *b*^(2) <img>") == "<b>a</b> &lt; <i>b</i><sup>2</sup> &lt;img&gt;"
