"""Which address Share gives to a class."""

import pytest

from playground.shell import network

LOCAL = "http://localhost:8501/nn/"


@pytest.mark.parametrize(
    ("page", "options", "own_ip", "shared"),
    [
        (LOCAL, {}, "192.0.2.7", "http://192.0.2.7:8501/nn/"),
        (
            "http://[::1]:8501/",
            {"server.address": "0.0.0.0"},
            "192.0.2.7",
            "http://192.0.2.7:8501/",
        ),
        (
            LOCAL,
            {"browser.serverAddress": "lab.example"},
            "192.0.2.7",
            "http://lab.example:8501/nn/",
        ),
        ("https://class.example/", {"server.address": "127.0.0.1"}, None, "https://class.example/"),
        pytest.param(LOCAL, {}, "127.0.0.1", None, id="no network"),
        pytest.param(
            LOCAL, {"server.address": "127.0.0.1"}, "192.0.2.7", None, id="loopback alone"
        ),
        pytest.param(
            LOCAL, {"browser.serverAddress": "localhost"}, "192.0.2.7", None, id="container"
        ),
        pytest.param("http://localhost:9000/", {}, "192.0.2.7", None, id="a tunnel"),
    ],
)
def test_the_address_for_others(monkeypatch, page, options, own_ip, shared):
    monkeypatch.setattr(network.st, "get_option", ({"server.port": 8501} | options).get)
    monkeypatch.setattr(network.config, "is_manually_set", options.__contains__)
    monkeypatch.setattr(network.net_util, "get_internal_ip", lambda: own_ip)
    assert network.address_for_others(page) == shared
