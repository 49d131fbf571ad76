import os
from contextlib import suppress

import pytest
from threadpoolctl import threadpool_limits

import playground.engine.arrays  # noqa: F401  (numpy must be loaded before its threads are limited)
from tests.browser.harness import chromium

threadpool_limits(1)

# requirements.txt alone brings no Hypothesis; the tests that need it then skip.
with suppress(ImportError):
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
    settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    if not os.environ.get("THOROUGH"):
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


@pytest.fixture(scope="session", autouse=True)
def _data_folder(tmp_path_factory):
    """No test's server may touch the classes of whoever runs the tests."""
    os.environ["NEURAL_PLAYGROUND_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="scripts/check.py installs Playwright")
    api.expect.set_options(timeout=20_000)
    with chromium() as browser:
        yield browser
