"""Components whose JavaScript is a folder of ES modules, with `main.js` as its entry."""

import hashlib
from functools import cache
from pathlib import Path

from streamlit.components.v1 import declare_component

LIVE_WEB = Path(__file__).parents[1] / "live" / "web"

# Streamlit sends a component's script again with every update, so this one only loads the rest.
# On the first page, the address is the app's root. On any other, the root is its folder.
# Updates share one promise: Chromium settles waiting imports in any order, so old data could win.
LOADER = """
export default function (component) {
  const here = location.origin + location.pathname.replace(/\\/$/, "");
  const root = new URL(IS_HOME ? here + "/" : new URL(".", here));
  const loading = (globalThis["ENTRY"] ??= import(new URL("component/ENTRY", root)));
  loading.then((module) => module.update(component, root));
  return () => loading.then((module) => module.unmount(component));
}
"""


def served(folder: Path) -> str:
    """Its name under /component. Hosts that block custom routes leave that one open."""
    return declare_component(_digest(folder), path=folder).name


def loader(folder: Path, entry: str = "main.js", is_home: bool = False) -> str:
    """The entry exports `update(component, appRoot)` and `unmount(component)`."""
    script = LOADER.replace("ENTRY", f"{served(folder)}/{entry}")
    return script.replace("IS_HOME", str(is_home).lower())


@cache
def _digest(folder: Path) -> str:
    """In the modules' address, so that no browser mixes cached modules of two releases."""
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".js", ".css"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12]
