import io

import numpy as np
import pytest
from PIL import Image, ImageColor

from playground.palette import CLASS_COLORS
from playground.teaching.hand_ins.thumbnails import Thumbnails
from tests.files.runs import PRICES, small_run

ORANGE, BLUE, GREEN = map(ImageColor.getrgb, CLASS_COLORS[:3])
CORNERS = {
    "kind": "table",
    "input_names": ["across", "up"],
    "target_name": "t",
    "inputs": [[0, 1, 0, 1], [0, 0, 1, 1]],
}


def picture(data):
    run = small_run(data=data, holdout=0, layers=[{"units": 8}])
    run.train(300)
    return np.array(Image.open(io.BytesIO(Thumbnails(run.problem).png())).convert("RGBA"))


@pytest.mark.parametrize(
    ("fields", "top_left", "bottom_right"),
    [
        ({"targets": [0, 0, 1, 0], "classes": ["a", "b"]}, BLUE, ORANGE),
        ({"targets": [0, 1, 2, 0], "classes": ["a", "b", "c"]}, GREEN, BLUE),
        ({"targets": [100, 90, 110, 100]}, BLUE, ORANGE),
    ],
)
def test_up_is_up_and_each_class_has_its_colour(fields, top_left, bottom_right):
    pixels = picture(CORNERS | fields)  # looked at just inside two of the points
    assert (tuple(pixels[26, 26, :3]), tuple(pixels[-26, -26, :3])) == (top_left, bottom_right)
    assert min(pixels[26, 26, 3], pixels[-26, -26, 3]) > 100


def test_a_curve_is_lowest_where_its_target_is():
    pixels = picture(PRICES)  # least at age 30, of 20 to 43
    rows, columns = np.nonzero((pixels[..., :3] == BLUE).all(axis=2))
    assert columns[rows == rows.max()].mean() / len(pixels) == pytest.approx(0.44, abs=0.06)
    assert columns[rows == rows.min()].mean() / len(pixels) > 0.85
