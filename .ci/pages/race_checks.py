"""What must hold of the race's page."""

from common_checks import COMMON_CHECKS, styled
from model import Check, Tab
from probing import probe, with_probes


class Palette:
    """The colour that each entrant had on the first page that showed it."""

    def __init__(self) -> None:
        self.colours: dict[str, str] = {}

    def changes(self, tab: Tab) -> list[str]:
        problems = []
        for label in tab.page.evaluate(with_probes("entrantLabels()")):
            first = self.colours.setdefault(label["name"], label["colour"])
            if label["colour"] != first:
                problems.append(f"{label['name']} is {label['colour']}, and was {first}")
        return problems


def removed(selector: str) -> str:
    """A fault that removes these elements."""
    return f"document.querySelectorAll({selector!r}).forEach(element => element.remove())"


def has_grid(sets: list[str], entrants: list[str]) -> Check:
    return Check(
        "it leads with a result for each set and entrant",
        probe("gridGaps", {"sets": sets, "entrants": entrants}),
        removed("#grid td:last-child"),
    )


def marks(*misses: str) -> Check:
    return Check(
        "each miss has a mark and a meaning",
        probe("unexplainedMisses", list(misses)),
        removed("#grid .glossary"),
    )


def says(*phrases: str) -> Check:
    return Check("it says what it must", probe("missingPhrases", list(phrases)), removed("p, pre"))


HAS_BARS = Check("it plots bars", probe("missingPlot", ".bars"), removed(".bars"))

HAS_CURVES = Check(
    "it plots curves", probe("missingPlot", "#time-by-size"), removed("#time-by-size")
)

HAS_WINNERS = Check(
    "winners are marked, and the others shaded",
    probe("unmarkedPlaces"),
    styled("#grid td { background: none }"),
)

RACE_CHECKS = [
    *COMMON_CHECKS,
    Check("each figure is explained", probe("unexplainedFigures"), removed(".glossary")),
    Check("no spread is ±100% or more", probe("senselessSpreads"), "document.body.append('±371%')"),
    Check(
        "an entrant has the same colour on every page",
        Palette().changes,
        styled(".marker { fill: pink }"),
    ),
    Check(
        "no two entrants have the same marker",
        probe("sharedMarkers"),
        "document.querySelectorAll('path.marker').forEach(path => path.setAttribute('d', 'M0 0'))",
    ),
    Check(
        "markers stand out from their background",
        probe("faintMarkers"),
        styled(".marker { fill: #222 }"),
        depends_on_view=True,
    ),
    Check(
        "a plot that is saved is a picture",
        probe("brokenDownloads"),
        "document.querySelector('a[download]').href = 'data:image/svg+xml,<svg'",
    ),
]
