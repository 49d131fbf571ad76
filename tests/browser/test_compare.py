"""The Compare page, as a student uses it."""

import pytest

from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect


class Board(Stage):
    def __init__(self, page, url):
        self.page, self.root = page, page.get_by_test_id("compare")
        page.goto(url)
        self.settle()

    def settle(self):
        self.page.locator('[data-testid="compare"][aria-busy="false"]').wait_for()

    def expect_steps(self, *steps):
        expect(self.root).to_have_attribute("data-steps", ",".join(map(str, steps)))

    def scores(self):
        rows = self.root.locator("tbody tr").all()
        return [row.locator("td").all_inner_texts()[:4] for row in rows]

    def pictures(self):
        return self.root.locator(".tile canvas").evaluate_all("all => all.map(c => c.toDataURL())")


def test_train_rewind_repeat_and_open_a_variant(page, server):
    board = Board(page, f"{server.url}/compare")
    assert len(set(board.pictures())) == 1
    board.enter("Steps", 40)
    board.press("Train")
    expect(board.status).to_contain_text("That was one seed")
    board.settle()
    at_the_end = board.pictures()
    assert len(set(at_the_end)) == 5

    board.slide("Timeline", 7)
    board.expect_steps(*[7] * 5)
    assert set(board.pictures()).isdisjoint(at_the_end)
    board.enter("Seeds", 2)
    board.press("Repeat")
    expect(board.status).to_contain_text("could be luck: with fewer than 9 seeds")
    assert board.pictures() == at_the_end

    loss = board.scores()[1][0]
    page.goto(board.control("Open B in the playground").get_attribute("href"))
    expect(page.get_by_test_id("stage")).to_have_attribute("data-step", "40")
    expect(page.locator(".score.training .loss b")).to_have_text(loss)


@pytest.mark.thorough
def test_the_address_follows_the_controls_and_the_comparison_outlasts_leaving(page, server):
    board = Board(page, f"{server.url}/compare?data=moons&vary=colour")
    expect(board.alert).to_contain_text("no setting to vary called 'colour'")
    board.choose("Vary", "layers")
    for _ in range(3):
        board.press("Remove A")
    board.enter("architecture of B", "3 relu, dropout 0.1")
    board.press("Step")
    query = "?v=1&data=moons&vary=layers&values=8tanh:8tanh,3relu:dropout0.1&end=1"
    expect(page).to_have_url(f"{server.url}/compare{query}")
    before = board.scores()

    page.reload()
    board.expect_steps(1, 1)
    page.get_by_role("link", name="Playground", exact=True).click()
    page.get_by_test_id("stage").wait_for()
    page.get_by_role("link", name="Compare", exact=True).click()
    expect(page).to_have_url(f"{server.url}/compare{query}")
    assert board.scores() == before


def test_by_compute_time_on_a_phone_with_the_route_blocked(new_page, server):
    page = new_page(viewport={"width": 390, "height": 844})
    Stage.block_route(page)
    board = Board(page, f"{server.url}/compare?preset=regression&vary=loss&steps=12&axis=time")
    assert board.root.get_attribute("data-transport") == "fragment"
    board.press("Train")
    board.expect_steps(12, 12)
    assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    assert "vary=loss&values=squared,absolute" in page.url


def test_leaving_the_playground_in_mid_run_with_the_route_blocked(page, server):
    Stage.block_route(page)
    stage = Stage(page, server.url)
    stage.press("Train")
    stage.wait_for_step(5)
    page.get_by_role("link", name="Compare", exact=True).click()
    expect(page.get_by_test_id("compare")).to_have_attribute("data-transport", "fragment")
