"""Install what the app needs into .venv, then start it. Streamlit's flags are passed on."""

import sys
from contextlib import suppress

from environment import BIN, install, run

install("-r", "requirements.txt")
with suppress(KeyboardInterrupt):
    run(BIN / "python", "-m", "streamlit", "run", "app.py", *sys.argv[1:])
