import re


def test_a_dragged_target_moves_the_mean_and_goes_into_the_address(page, server):
    page.goto(f"{server.url}/costs?view=middle")
    page.wait_for_selector(".charts-grid[data-frame]")
    targets = page.locator(".js-plotly-plot").first.locator(".point")
    targets.nth(4).hover(force=True)
    page.mouse.down()
    page.mouse.move(5, 890, steps=3)  # past the bottom of the chart, and past the other targets
    page.mouse.up()
    page.get_by_text("the mean of the targets is 1.20").wait_for()
    page.wait_for_url(re.compile(r"\?t5=0$"))


def test_a_click_on_the_map_moves_the_start(page, server):
    page.goto(f"{server.url}/optimizers?view=newton&ground=ravine")
    page.wait_for_selector(".charts-grid[data-frame]")
    box = page.locator(".nsewdrag").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] * 3 / 4, box["y"] + box["height"] * 3 / 4)
    page.wait_for_url(re.compile(r"ravine-w1=1\.(5|49|51)&ravine-w2=-(1|0\.99|1\.01)$"))
