"""What a real server sends for its scripts, the first time and from its memory."""

import gzip
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
import streamlit

from tests.browser.harness import serve

SCRIPT = max(
    Path(streamlit.__file__).with_name("static").glob("static/js/index.*.js"),
    key=lambda path: path.stat().st_size,
)


@pytest.fixture(scope="module")
def get():
    with serve(base="nn") as server:

        def fetch(name, headers):
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                connection.request("GET", f"/nn/static/js/{name}", headers=headers)
                response = connection.getresponse()
                return response.headers, response.read()

        yield fetch


def test_each_visitor_gets_the_whole_script_in_an_encoding_that_they_read(get):
    get(SCRIPT.name, {"Accept-Encoding": "gzip", "Range": "bytes=0-9"})
    for _ in range(2):
        headers, body = get(SCRIPT.name, {"Accept-Encoding": "br, gzip"})
        assert gzip.decompress(body) == SCRIPT.read_bytes()
        assert "immutable" in headers["Cache-Control"]
        assert get(SCRIPT.name, {})[1] == SCRIPT.read_bytes()


def test_a_missing_script_is_not_kept(get):
    headers, _ = get("of-a-later-release.js", {"Accept-Encoding": "gzip"})
    assert headers["Cache-Control"] == "no-cache"
