"""Drawn points and uploaded tables."""

import json

import numpy as np

ROWS = "id;Länge;Masse;Art\n" + "".join(
    f"{i};{i % 7},5;{'' if i == 3 else i * i};{'ab'[i % 2]}\n" for i in range(1, 21)
)


def count(student):
    return len(student.scene["points"]["marks"])


def test_drawing_changes_what_is_learnt_without_a_reset(student):
    student.configure(data={"name": "canvas"})
    student.train(50)
    assert student.ask("show", view={"probe": (0.6, 0)})["still"]["probe"]["prediction"] == "1"
    student.draw((0.6, -0.1, 0), (0.6, 0.1, 0))
    student.train(100)
    still = student.ask("show", view={"probe": (0.6, 0)})["still"]
    assert (still["step"], still["epoch"], still["probe"]["prediction"]) == (150, 150, "0")


def test_rewinding_takes_back_the_points_and_replays_the_same(student):
    student.tune(batch_size=64)
    student.train(10)
    student.draw((0, 0, 1), erased=[0, 1, 2])
    student.train(200)
    whole, extent = student.file(), student.scene["extent"]
    student.ask("show", at=9)
    assert count(student) == 500
    student.ask("show", at=10)
    assert (count(student), student.scene["extent"]) == (498, extent)
    assert student.file(step=210) == whole


def test_drawn_points_outlast_a_reset_a_new_layer_and_another_class(student):
    student.configure(data={"name": "canvas"})
    student.train(3)
    student.draw((0, 0, 1), (0.1, 0, 1), (0.2, 0, 0))
    student.draw(erased=[3])
    student.ask("reset")
    student.configure(layers=[])
    assert count(student) == 4
    student.configure(data={"classes": 3})
    added = json.loads(student.file())["experiment"]["drawing"]["added"]
    assert added == [[0, 0, 1], [0.2, 0, 0]]


def test_undo_takes_back_one_whole_stroke(student):
    student.draw((0, 0, 1))
    student.draw(erased=[5], gesture="stroke")
    student.draw(erased=[6, 7], gesture="stroke")
    student.ask("undo")
    assert count(student) == 501


def test_the_share_of_drawn_points_is_held_out(student):
    student.draw(*[(i / 20, 0, 0) for i in range(10)])
    assert (count(student), student.scene["points"]["train_count"]) == (510, 408)


def test_a_bad_stroke_changes_nothing(student):
    student.configure(data={"name": "canvas"})
    student.train(4)
    before = student.file()
    assert "training point must stay" in student.draw(erased=[0, 1])["error"]
    assert "classes" in student.draw((0, 0, 2))["error"]
    assert student.file() == before


def test_a_table_is_previewed_and_then_used(student):
    table = student.open("table", ROWS)["table"]
    assert (table["inputs"], table["target"]) == (["Länge", "Masse"], "Art")
    assert (table["rows"], table["dropped_rows"], table["classes"]) == (20, 0, ["a", "b"])
    assert count(student) == 500
    student.ask("columns", inputs=["Masse", "Länge"], use=True)
    assert (student.scene["input_names"], count(student)) == (["Masse", "Länge"], 20)


def test_a_bad_choice_of_columns_keeps_the_preview(student):
    student.open("table", ROWS)
    table = student.ask("columns", inputs=["Art", "Masse"], target="Art")["table"]
    assert "different columns" in table["refusal"]
    assert table["names"] == ["id", "Länge", "Masse", "Art"]


def test_a_table_stays_with_its_student_until_shared(student, new_student):
    student.open("table", ROWS)
    other = new_student()
    assert other.ask("columns")["needs_table"]
    student.ask("columns", use=True)
    assert "Share" in other.open("link", student.state["address"])["error"]
    other.open("link", student.ask("share", page="/", what="start")["share"]["url"])
    assert other.file() == student.file()
    assert "table=eN" in other.state["address"]


def test_one_input_gives_a_curve_in_the_tables_units(student):
    student.open("table", "t,height\n" + "".join(f"{t / 2},{300 + 4 * t}\n" for t in range(41)))
    student.ask("columns", use=True)
    student.train(300)
    left, right, *_ = student.scene["extent"]
    heights = student.frame["plane"]["heights"]
    t = np.linspace(left, right, len(heights))
    inside = (t > 2) & (t < 18)
    assert np.allclose(heights[inside], 300 + 8 * t[inside], atol=3)
    probe = student.ask("show", view={"probe": (10, 0)})["still"]["probe"]
    assert abs(probe["prediction"] - 380) < 3
