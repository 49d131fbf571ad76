"""A run as one web page that plays it offline, with the playground's own panels."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape

from playground.live.common.wire import pack
from playground.live.replay.bundle import import_map, style_sheet
from playground.live.replay.recording import recording
from playground.runs.run import Run

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A replay from Neural Playground</title>
<style>{style}</style>
<script type="importmap">{modules}</script>
<main class="stage replay side-by-side" data-testid="stage"></main>
<script type="module">
import {{ showReplay }} from "replay/main.js";
showReplay(document.querySelector("main"), "{recording}");
</script>
</html>
"""


@dataclass(frozen=True, slots=True)
class Replay:
    html: str

    @classmethod
    def of(cls, run: Run, seconds: float = 30) -> Replay:
        """Users' text is only in the packed recording, so none of it can become markup."""
        packed = b64encode(pack(recording(run, seconds))).decode()
        return cls(PAGE.format(style=style_sheet(), modules=import_map(), recording=packed))

    def _repr_html_(self) -> str:
        """For a notebook. The frame keeps its styles and ours apart."""
        style = "width: 100%; height: 560px; border: 0"
        return f'<iframe title="Replay" style="{style}" srcdoc="{escape(self.html)}"></iframe>'

    def __repr__(self) -> str:
        return "<a replay: a notebook shows it, and its .html is a web page>"
