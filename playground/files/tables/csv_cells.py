"""Text that is safe to open in a spreadsheet."""

from playground.files.tables.cells import is_number


def inert(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    bare = text.strip()
    is_formula = bare.startswith(("=", "+", "-", "@")) and not is_number(bare) and bare.strip("+-")
    return f"'{text}" if is_formula else text
