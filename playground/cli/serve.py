"""`serve`: the app, as `streamlit run app.py` starts it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [Streamlit's flags]"
    parser.epilog = "`streamlit run --help` lists the flags, such as --server.port 8080."


def run(arguments: Namespace) -> int:
    from streamlit.web.cli import main as streamlit  # slow, and not needed for --help

    # Streamlit reads the .streamlit/config.toml beside the script, wherever it is started from.
    streamlit(["run", str(_app_script()), *arguments.streamlit_flags], prog_name="streamlit")
    return 0


def _app_script() -> Path:
    in_wheel = PACKAGE / "site" / "app.py"
    return in_wheel if in_wheel.exists() else PACKAGE.parent / "app.py"
