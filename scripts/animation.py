"""Films the playground as it learns the spirals, for the README."""

import io

from PIL import Image

from tests.browser.harness import ROOT, chromium, serve
from tests.browser.stage import Stage

STEPS_APART, MILLISECONDS, LAST_MILLISECONDS = 8, 130, 2_000  # about the page's own speed
SCREEN, WIDTH = {"width": 1280, "height": 720}, 960


def main() -> None:
    pictures = []
    with serve() as server, chromium() as browser:
        stage = Stage(browser.new_page(viewport=SCREEN), server.url)
        stage.train_until_it_stops()
        last = stage.step
        for step in (*range(0, last, STEPS_APART), last):
            stage.slide("Timeline", step)
            picture = Image.open(io.BytesIO(stage.page.screenshot())).convert("RGB")
            picture.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
            pictures.append(picture)
    pictures[-1].save(  # the end first, for viewers that show only one picture
        ROOT / "docs/spirals.webp",
        append_images=pictures[:-1],
        save_all=True,
        duration=[LAST_MILLISECONDS] + [MILLISECONDS] * (len(pictures) - 1),
        quality=75,
    )


if __name__ == "__main__":
    main()
