import csv

import pytest

from playground.files.links import write_link
from playground.files.model_file import write_run
from playground.runs.run import Run
from tests.browser.barriers import assert_no_barriers
from tests.files.runs import BIRDS
from tests.teaching.hand_ins.test_checking import exercise, trained, zipped
from tests.teaching.hand_ins.test_replaying import RATE, solved_rate, with_weights_of

expect = pytest.importorskip("playwright.sync_api").expect
MARKUP = "<img src=x onerror=alert(1)> **bold**"


def test_a_teacher_checks_a_class(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/hand-ins")
    files = {
        "ada.json": write_run(trained()),
        "bo.json": b"{",
        f"={MARKUP}.json": write_run(trained(data=BIRDS | {"target_name": MARKUP})),
    }
    upload(page.locator("input[type=file]"), files)
    results, rows = page.locator("[data-result]"), page.locator(".hand-ins tbody tr")
    expect(results).to_have_text(["scored", "scored", "unreadable"])
    assert rows.first.inner_text().count(MARKUP) == 2
    expect(page.locator(".hand-ins img")).to_have_count(2)
    expect(rows.nth(1)).to_contain_text(f"{int(1000 * trained().score.train_fit) / 10}%")

    link, field = f"{server.url}/?{write_link(exercise('data'))}", page.get_by_role("textbox")
    field.fill(link[:-8])
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    field.fill(link)
    field.press("Enter")
    expect(results).to_have_text(["failed", "passed", "unreadable"])
    page.get_by_text("Problems first").click()
    expect(results).to_have_text(["unreadable", "failed", "passed"])
    assert_no_barriers(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    table = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row["file"]: row["result"] for row in table} == {
        "ada.json": "passed",
        "bo.json": "unreadable",
        f"'={MARKUP}.json": "failed",
    }

    page.set_viewport_size({"width": 390, "height": 844})
    assert page.locator(".hand-ins").evaluate("table => table.scrollWidth") <= 390
    with page.expect_popup() as replay:
        rows.last.get_by_role("link", name="Replay").click()
    expect(replay.value.get_by_test_id("stage")).to_have_attribute("data-step", "100")

    page.get_by_role("button", name="Clear", exact=True).click()
    expect(rows).to_have_count(0)


def upload(field, files):
    field.set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": file} for name, file in files.items()]
    )


def test_the_exercise_comes_from_a_file_and_a_forgery_is_not_reproduced(new_page, server):
    page, start, solved = new_page(), Run(RATE.experiment), solved_rate()
    page.goto(f"{server.url}/hand-ins")
    fields = page.locator("input[type=file]")
    upload(fields, {"a.json": write_run(solved), "b.json": with_weights_of(solved, start)})
    page.get_by_text("The exercise is a file").click()
    expect(fields).to_have_count(2)
    upload(fields.last, {"exercise.json": write_run(start)})
    expect(page.get_by_role("alert")).to_contain_text("holds no exercise")
    upload(fields.last, {"exercise.json": write_run(start, RATE)})
    expect(page.locator("[data-result]")).to_have_text(["passed", "not reproduced"])
    expect(page.get_by_text("Find the rate")).to_be_visible()
    assert_no_barriers(page)


def test_files_past_the_total_size_are_refused(new_page, server):
    page, half = new_page(), zipped({f"{n}.json": b" " * 15_000_000 for n in range(7)})
    page.goto(f"{server.url}/hand-ins")
    upload(page.locator("input[type=file]"), {"a.zip": half, "b.zip": half})
    expect(page.get_by_role("alert")).to_contain_text("210 MB, and the limit for all together")
    upload(page.locator("input[type=file]"), {"a.json": write_run(trained())})
    expect(page.locator("[data-result]")).to_have_text(["scored"])
    expect(page.get_by_role("alert")).to_have_count(0)
