"""The route's guards, on a real server. The origins are only header text: nothing contacts them."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from playground.live.common.wire import unpack
from tests.browser.harness import serve

HELLO = '{"command": {"kind": "hello"}}'


@pytest.fixture(scope="module")
def port():
    with serve("--server.corsAllowedOrigins=https://class.example", base="course/nn") as server:
        yield server.port


def dial(port, origin=None, path="course/nn/api/stage"):
    return connect(f"ws://127.0.0.1:{port}/{path}", origin=origin, proxy=None, max_size=None)


@pytest.mark.parametrize("origin", ["http://127.0.0.1:{}", "https://class.example", None])
def test_the_apps_own_pages_are_answered_under_the_base_path(port, origin):
    with dial(port, origin and origin.format(port)) as socket:
        socket.send(HELLO)
        assert unpack(socket.recv())["session"]


@pytest.mark.parametrize(
    "origin", ["https://other.example", "http://127.0.0.1:1", "null", "http://["]
)
def test_another_sites_page_is_turned_away(port, origin):
    with pytest.raises(InvalidStatus, match="403"), dial(port, origin):
        pass


def test_there_is_no_route_outside_the_base_path(port):
    with pytest.raises(InvalidStatus), dial(port, path="api/stage"):
        pass


def test_a_refused_request_leaves_the_socket_usable(port):
    with dial(port) as socket:
        socket.send('{"command": {"kind": "fly"}}')
        assert "fly" in unpack(socket.recv())["error"]
        socket.send(HELLO)
        assert unpack(socket.recv())["session"]


@pytest.mark.parametrize(
    "messages",
    [["{oops"], ["x" * 100_000], [b"\x00"], ["x" * 22_000_000], ["x" * 30_000_000], [HELLO] * 500],
    ids=["malformed", "long", "binary", "past our limit", "past Streamlit's limit", "flood"],
)
def test_abuse_ends_only_its_own_connection(port, messages):
    def abuse():
        with dial(port) as socket:
            for message in messages:
                socket.send(message)
            while True:
                socket.recv(timeout=30)

    with dial(port) as bystander:
        bystander.send(HELLO)
        session = unpack(bystander.recv())["session"]
        with pytest.raises(ConnectionClosed):
            abuse()
        bystander.send(json.dumps({"session": session, "command": {"kind": "step"}}))
        assert unpack(bystander.recv())["still"]["step"] == 1


def test_a_flood_of_new_sessions_is_slowed(port):
    with dial(port) as socket:
        for _ in range(30):
            socket.send(HELLO)
        replies = [unpack(socket.recv()) for _ in range(30)]
    assert any("again" in reply for reply in replies)
