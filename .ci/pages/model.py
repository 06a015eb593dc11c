"""What a page under test is, and what a check of it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page


@dataclass(frozen=True)
class View:
    """A reader's screen."""

    width: int
    theme: str

    def __str__(self) -> str:
        return f"{self.width}-{self.theme}"


# Faults are planted in the first.
VIEWS = [View(360, "dark"), View(360, "light"), View(1280, "dark"), View(1280, "light")]


@dataclass
class Tab:
    """An open page, with what it has done since it was opened."""

    page: Page
    requests: list[str]
    errors: list[str]


@dataclass(frozen=True)
class Check:
    """One thing that must hold of a page."""

    claim: str
    # Returns a sentence for each place where the claim is false.
    problems: Callable[[Tab], list[str]]
    # JavaScript that makes the claim false. A check that does not notice this is itself broken.
    fault: str
    # Whether it is repeated in every view.
    depends_on_view: bool = False


@dataclass(frozen=True)
class Sample:
    """A page, and the checks that it must pass."""

    path: Path
    checks: Sequence[Check]
