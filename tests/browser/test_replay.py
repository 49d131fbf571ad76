"""The replay: exported from the page or shown in a notebook, it plays with no server."""

import numpy as np
import pytest

from playground import NeuralClassifier, custom_activation
from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect


def test_an_exported_replay_plays_and_rewinds_offline(page, server, new_page):
    stage = Stage(page, f"{server.url}/?step=30")
    stage.wait_for_step(30)
    stage.come_to_rest()
    file = stage.export("Replay")
    stage.slide("Timeline", 12)
    scores = stage.root.locator(".scores").inner_text()

    offline = new_page(offline=True)
    offline.set_content(file.read_text("utf-8"))
    replay = offline.get_by_test_id("stage")
    expect(replay).to_have_attribute("data-step", "30")
    replay.get_by_label("Timeline").fill("12")
    assert replay.locator(".scores").inner_text() == scores
    replay.get_by_role("button", name="Play").click()
    expect(replay).to_have_attribute("data-step", "30")


def test_labels_stay_text_in_a_notebooks_replay(page):
    labels = ["</script><img src=x onerror=broken()>", '"><b>b', "c"]
    own = custom_activation(np.sin, np.cos, "<img src=y>")
    model = NeuralClassifier(hidden=3, activation=own, epochs=5).fit(np.eye(3), labels)
    page.set_content(model.replay()._repr_html_())
    replay = page.frame_locator("iframe")
    expect(replay.get_by_role("button", name=labels[0])).to_have_count(1)
    expect(replay.locator("option:checked").first).to_have_text(own.label)
    assert replay.locator("img").count() == page.locator("img").count() == 0
