"""A comparison as the query of an address: the playground's fields, and those of `Options`."""

from urllib.parse import parse_qsl, urlencode

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.spec import Experiment
from playground.experiment.validation import validated
from playground.files.links import Link, exercises, link_fields, read_link
from playground.files.links.settings import TooLargeError
from playground.files.links.spelling import parts
from playground.files.queries import as_query
from playground.live.compare.spec import Comparison, Options

IGNORED = ("changes", "step", "reached", "start", *exercises.NAMES)  # every variant starts afresh


def write_comparison(comparison: Comparison) -> str:
    options = comparison.options
    fields = link_fields(Link(comparison.base))
    end = {"end": fields.pop("end")}
    fields |= {"vary": options.vary, "values": ",".join(options.values)}
    others = options.model_dump(exclude_defaults=True, exclude={"vary", "values"})
    query = as_query(fields | {name: str(value) for name, value in others.items()} | end)
    if len(query) > limits.LINK_LENGTH:
        raise TooLargeError
    return query


def read_base(query: str) -> Experiment:
    others = (*Options.model_fields, *IGNORED)
    pairs = [(name, text) for name, text in _pairs(query) if name not in others]
    return read_link("?" + urlencode(pairs, safe=",:")).experiment


def read_options(query: str) -> Options:
    given: dict[str, object] = {}
    for name, text in _pairs(query):
        if name in Options.model_fields:
            value = parts(text) if name == "values" else text.strip().lower()
            if given.setdefault(name, value) != value:
                raise InputError(f"The link gives {name} twice, with different values.")
    return validated(Options, given)


def _pairs(query: str) -> list[tuple[str, str]]:
    if len(query) > 2 * limits.LINK_LENGTH:
        raise InputError(f"The link is longer than the limit of {limits.LINK_LENGTH:,} characters.")
    pairs = parse_qsl(query.removeprefix("?").replace("&amp;", "&"), keep_blank_values=True)
    return [(name.strip().lower(), text) for name, text in pairs]
