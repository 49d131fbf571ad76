"""A teacher and several students, each in a browser of their own."""

import csv
import io
import json
from zipfile import ZipFile

import pytest

from playground.teaching.hand_ins.marks import MarkJob
from playground.teaching.hand_ins.marks_table import marks_csv
from playground.teaching.worksheets.worksheet import read_worksheet
from tests.browser.barriers import assert_no_barriers
from tests.browser.classroom import Pupil, Teacher
from tests.browser.harness import serve
from tests.browser.stage import Stage
from tests.browser.test_hand_ins import upload
from tests.browser.test_nginx import NGINX, nginx
from tests.teaching.helpers import MARKUP

expect = pytest.importorskip("playwright.sync_api").expect
thorough = pytest.mark.thorough


def solve_the_first_part(pupil):
    stage = pupil.exercise(1, "Bend the boundary")
    stage.choose("Activation of layer 1", "tanh")
    stage.train_until_it_stops()
    return stage


def rows_of(content):
    return {row["name"]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}


def test_students_join_work_answer_and_hand_in_and_the_teacher_marks(new_page, server):
    teacher = Teacher(new_page(), server.url)
    code = teacher.start_class()
    ada, other = (Pupil(new_page()).join(server.url, code, name) for name in ("Ada", MARKUP))

    step = solve_the_first_part(ada).step
    ada.answer.fill(MARKUP)
    expect(ada.part(1)).to_have_accessible_name("Part 1: Bend the boundary, done")
    other.exercise(1, "Bend the boundary").train_past(120)
    expect(teacher.cards).to_contain_text([MARKUP, "Ada"])
    expect(teacher.cards.first).to_contain_text("Only linear layers")
    expect(teacher.card("Ada")).to_contain_text(f"100.0% held-out, step {step}goal met")
    assert_no_barriers(teacher.page)

    assert ada.exercise(2, "Fence in the disc").step == 0
    expect(ada.answer).to_have_value("")
    ada.open_hand_in()
    expect(ada.dialog.get_by_role("listitem").first).to_contain_text("Fence in the discGoal missed")
    assert_no_barriers(ada.page)
    ada.page.keyboard.press("Escape")
    ada.hand_in()
    other.hand_in()

    teacher.press("Marks")
    expect(teacher.board.get_by_text("2 hand-ins marked")).to_be_visible()
    assert teacher.board.get_by_role("table").inner_text().count(MARKUP) == 2
    rows = rows_of(ZipFile(io.BytesIO(teacher.download("CSV with the models"))).read("marks.csv"))
    assert {name: (row["part_1_result"], row["part_1_answer"]) for name, row in rows.items()} == {
        f"'{MARKUP}": ("failed", ""),
        "Ada": ("passed", f"'{MARKUP}"),
    }
    teacher.press("Hide names")
    expect(teacher.board.get_by_role("rowheader")).to_contain_text(["Student 1", "Student 2"])
    expect(teacher.board).not_to_contain_text("Ada")


@thorough
def test_only_the_private_link_opens_the_board_and_the_teacher_manages_it(new_page, server):
    teacher, stranger = Teacher(new_page(), server.url), Teacher(new_page(), server.url)
    code = teacher.start_class()
    ada = Pupil(new_page()).join(server.url, code, "Ada")
    step = solve_the_first_part(ada).step
    link = teacher.copied("Copy the private link")
    key = link.partition("#")[2]
    assert len(key) == 32
    assert key not in teacher.page.url + teacher.board.inner_html()

    for address in (teacher.page.url, link.replace(key, "0" * 32), link.replace(key, code)):
        stranger.page.goto("about:blank")
        stranger.page.goto(address)
        expect(stranger.board.get_by_role("alert")).not_to_be_empty()
        expect(stranger.board).not_to_contain_text("Ada")
    stranger.page.goto(link)
    expect(stranger.card("Ada")).to_contain_text(f"step {step}")
    assert stranger.page.url == teacher.page.url

    with teacher.page.context.expect_page() as copy:
        teacher.card("Ada").get_by_role("link", name="Open a copy").click()
    expect(copy.value.get_by_test_id("stage")).to_have_attribute("data-step", str(step))

    teacher.press("Close joining")
    expect(stranger.board.get_by_role("button", name="Close joining", pressed=True)).to_be_visible()
    late = Pupil(new_page())
    late.try_to_join(server.url, code, "Bo")
    expect(late.page.get_by_role("alert")).to_contain_text("closed this class")
    teacher.press("Remove Ada")
    teacher.press("Remove")
    expect(teacher.cards).to_have_count(0)
    expect(ada.bar.get_by_role("alert")).to_contain_text("removed you")
    assert ada.hand_in_file("Ada")["parts"][0]["model"]["training"]["step"] == step
    teacher.press("Delete or forget…")
    teacher.press("Delete the class")
    expect(teacher.board.get_by_role("heading")).to_have_text("Your classes")
    expect(stranger.board).to_have_text("This class has been deleted.")


@thorough
def test_each_part_keeps_its_work_through_back_a_reload_and_another_tab(new_page, server):
    code = Teacher(new_page(), server.url).start_class()
    ada = Pupil(new_page()).join(server.url, code, "Ada")
    model = solve_the_first_part(ada).model()
    ada.answer.fill("First.")
    second = ada.exercise(2, "Fence in the disc")
    expect(second.button("Undo")).to_be_disabled()
    second.press("Step")
    ada.part(3).click()
    slider = ada.page.get_by_role("slider", name="Hidden units")
    slider.press("ArrowRight")
    ada.page.wait_for_url("**/universal?view=built&*")
    lesson = ada.page.url
    ada.answer.fill("Third.")
    assert ada.exercise(2, "Fence in the disc").step == 1
    ada.page.go_back()
    expect(ada.answer).to_have_value("Third.")
    assert ada.exercise(1, "Bend the boundary").model() == model
    ada.page.reload()
    assert Stage(ada.page).model() == model

    ada.part(3).click()
    ada.page.get_by_role("link", name="in the playground").click()
    expect(ada.page.get_by_test_id("stage")).not_to_contain_text("Bend the boundary")
    expect(ada.answer).to_have_value("Third.")
    ada.part(3).click()
    expect(slider).to_be_visible()
    assert ada.page.url == lesson

    again = Pupil(ada.page.context.new_page())
    again.page.goto(f"{server.url}/join")
    again.page.get_by_role("button", name="Go on as Ada").click()
    assert again.exercise(1, "Bend the boundary").model() == model
    expect(again.answer).to_have_value("First.")
    expect(ada.dialog).to_contain_text("opened in another tab")

    elsewhere = new_page()
    elsewhere.goto(again.page.url)
    expect(Stage(elsewhere).alert).to_contain_text("in another browser")
    again.bar.get_by_role("link", name="Lab A").click()
    again.page.get_by_role("button", name="Leave the worksheet").click()
    with again.page.expect_event("load"):
        again.page.get_by_role("button", name="Delete my work").click()
    expect(again.page.get_by_label("The code on the board")).to_be_visible()
    expect(again.page.get_by_test_id("stMain")).not_to_contain_text("Ada")


@thorough
def test_pages_restore_a_class_whose_disk_was_wiped(new_page, own_server, monkeypatch, tmp_path):
    teacher = Teacher(new_page(), own_server.url)
    code = teacher.start_class()
    ada, bo = (Pupil(new_page()).join(own_server.url, code, name) for name in ("Ada", "Bo"))
    solve_the_first_part(ada)
    ada.hand_in()
    expect(teacher.card("Ada")).to_contain_text("handed in")
    teacher.press("Marks")
    expect(teacher.board.get_by_text("1 hand-in marked")).to_be_visible()
    board = teacher.page.url
    for gone in (ada.page, teacher.page):
        gone.goto("about:blank")
    bo.answer.fill("Only my page has this.")
    bo.hand_in()

    monkeypatch.setenv("NEURAL_PLAYGROUND_DATA", str(tmp_path))
    own_server.restart()
    expect(bo.bar.get_by_role("alert")).to_contain_text("lost this class")
    bo.open_hand_in()
    bo.dialog.get_by_role("button", name="Hand in").click()
    expect(bo.dialog.get_by_role("alert")).to_contain_text("It is not handed in.")
    teacher.page.goto(board)
    expect(teacher.board).to_contain_text("2 joined, 0 stuck, 2 handed in")
    expect(teacher.board.get_by_test_id("code")).to_have_text(code)
    expect(teacher.card("Bo")).to_contain_text("held-out, step 0")
    teacher.press("Marks")
    rows = rows_of(teacher.download("CSV"))
    assert rows["Ada"]["part_1_result"] == "passed"
    assert rows["Bo"]["part_1_answer"] == "Only my page has this."


@thorough
def test_a_worksheet_is_built_done_and_checked_with_no_class(new_page, server):
    teacher = Teacher(page := new_page(), server.url)
    teacher.choose("Empty")
    teacher.press("Add a question")
    teacher.press("Get the link")
    expect(page.get_by_role("alert")).to_contain_text("A question is empty")
    page.get_by_label("Question of part 1").fill(MARKUP)
    page.get_by_label("A ready-made exercise").select_option(label="Bend the boundary")
    teacher.press("Add")
    teacher.press("Move part 2 up")
    teacher.press("Remove part 1")
    page.keyboard.press("Enter")  # Undo
    page.reload()
    expect(page.get_by_label("Question of part 2")).to_have_value(MARKUP)
    assert_no_barriers(page)
    teacher.press("Get the link")
    link = page.get_by_label("Link", exact=True).input_value()
    worksheet = read_worksheet(teacher.download("Download the worksheet"))

    ada = Pupil(new_page(viewport={"width": 390, "height": 844}))
    ada.page.goto(link)
    step = solve_the_first_part(ada).step
    ada.part(2).click()
    ada.bar.get_by_label(MARKUP).fill("Yes.")
    file = json.dumps(ada.hand_in_file("Ada")).encode()

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Check its hand-ins").click()
    upload(opened.value.locator("input[type=file]"), {"ada.json": file})
    expect(opened.value.get_by_text("1 hand-in marked. 1 passed every exercise.")).to_be_visible()
    assert_no_barriers(opened.value)
    table = marks_csv(worksheet, [MarkJob("ada.json", file, worksheet).run()])
    with opened.value.expect_download() as download:
        opened.value.get_by_role("button", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig") == table

    home = Pupil(new_page())
    home.page.goto(f"{server.url}/join")
    upload(home.page.locator("input[type=file]"), {"ada.json": file})
    assert home.exercise(1, "Bend the boundary").step == step
    assert home.hand_in_file("Ada")["parts"] == json.loads(file)["parts"]


def assert_a_class_works(teacher, ada):
    ada.join(teacher.url, teacher.start_class(), "Ada")
    solve_the_first_part(ada)
    expect(teacher.card("Ada")).to_contain_text("goal met")
    ada.part(3).click()
    expect(teacher.card("Ada")).to_contain_text("3. ")
    ada.exercise(2, "Fence in the disc")
    ada.hand_in()
    teacher.press("Marks")
    expect(teacher.board.locator("[data-result]").first).to_have_text("passed")


@thorough
def test_a_class_works_where_the_host_blocks_the_socket(new_page, server):
    teacher, ada = Teacher(new_page(), server.url), Pupil(new_page())
    for page in (teacher.page, ada.page):
        Stage.block_route(page)
    assert_a_class_works(teacher, ada)


@thorough
@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_a_class_works_across_two_processes_behind_nginx(new_page, tmp_path):
    with (
        serve(base="playground") as first,
        serve(base="playground") as second,
        nginx(tmp_path, first, second) as url,
    ):
        seats = {}
        while len(seats) < 2:  # until the two browsers' cookies lead to different processes
            page = new_page()
            page.goto(f"{url}/_stcore/health")
            page.goto("about:blank")
            seats[(tmp_path / "ports.log").read_text().split()[-1]] = page
        one, another = seats.values()
        assert_a_class_works(Teacher(one, url), Pupil(another))
