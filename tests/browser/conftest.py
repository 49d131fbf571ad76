import pytest

from tests.browser.harness import RestartableServer, serve
from tests.browser.stage import Stage


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture
def own_server(browser):
    with RestartableServer() as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages, and fails the test on a script error or a request that leaves this machine."""
    contexts, faults = [], []

    def stay_local(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(f"request to {request.url}")

    def open_page(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1440, "height": 900}} | options)
        )
        contexts[-1].on("weberror", lambda error: faults.append(str(error.error)))
        contexts[-1].on("request", stay_local)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def stage(page, server):
    return Stage(page, server.url)


@pytest.fixture
def watch():
    """Makes an error in a page's console fail the test."""
    errors = []

    def note(message):
        # On a deep link, Streamlit looks for its server under the page's own name first.
        is_expected = "/_stcore/" in message.location["url"] or "/blocked?" in message.text
        if message.type == "error" and not is_expected:
            errors.append(message.text)

    def watched(page):
        page.on("console", note)
        return page

    yield watched
    assert not errors
