"""Calls the functions of the scripts in `probes`, inside a page."""

from collections.abc import Callable
from pathlib import Path

from model import Tab

SCRIPTS = sorted((Path(__file__).parent / "probes").glob("*.js"))
SOURCE = "\n".join(script.read_text(encoding="utf-8") for script in SCRIPTS)


def with_probes(expression: str) -> str:
    """A JavaScript function of `argument`. The probes are local to it, so the page keeps its names."""
    return f"argument => {{ {SOURCE}\nreturn {expression} }}"


def probe(function: str, argument: object = None) -> Callable[[Tab], list[str]]:
    """Asks this function for the problems."""
    return lambda tab: tab.page.evaluate(with_probes(f"{function}(argument)"), argument)
