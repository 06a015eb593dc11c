"""What must hold of a trace's page. The JSON of the same trace says what the page should show."""

from typing import Any

from playwright.sync_api import TimeoutError as TimedOut

from common_checks import styled
from model import Check, Tab
from probing import probe, with_probes

# One object of `shtirlits trace --format json`.
Search = dict[str, Any]

PLAY_TIMEOUT_MS = 5000


def spelt(rows: list[list[int | None]]) -> str:
    return "/".join("".join("·" if army is None else str(army) for army in row) for row in rows)


def boards(tab: Tab) -> list[dict[str, Any]]:
    return tab.page.evaluate(with_probes("boardsShown()"))


def slide_to(tab: Tab, number: int) -> None:
    tab.page.fill("#slider", str(number))


def draws_answers(searches: list[Search]) -> Check:
    answers = [spelt(search["armies"]) for search in searches if "armies" in search]
    return Check(
        "it draws each answer",
        probe("wrongAnswers", answers),
        "document.querySelector('.answer td').textContent = 'x'",
    )


def changed_cells(search: Search, number: int) -> list[int]:
    """The cells that got a new army in the step with this number, from 1."""
    now = sum(search["steps"][number - 1]["grid"], [])
    before = sum(search["steps"][number - 2]["grid"], []) if number > 1 else [None] * len(now)
    return [cell for cell, army in enumerate(now) if army is not None and army != before[cell]]


def plays_the_steps(searches: list[Search], numbers: list[int]) -> Check:
    def problems(tab: Tab) -> list[str]:
        found = []
        for wanted in numbers:
            slide_to(tab, wanted)
            for search, board in zip(searches, boards(tab), strict=True):
                number = min(wanted, len(search["steps"]))
                if number == 0:
                    continue
                step = search["steps"][number - 1]
                shown = [board["grid"], board["changed"], board["fault"]]
                expected = [spelt(step["grid"]), changed_cells(search, number), step["fault"]]
                if shown != expected or step["move"] not in board["words"]:
                    found.append(f"{search['strategy']} at step {number}: {shown}, not {expected}")
        return found

    return Check(
        "the player shows each step, and marks the cells that changed",
        problems,
        "DOMTokenList.prototype.toggle = () => {}",
    )


def tells_each_end(searches: list[Search]) -> Check:
    def problems(tab: Tab) -> list[str]:
        tab.page.click("#end")
        pairs = zip(searches, boards(tab), strict=True)
        return [search["strategy"] for search, board in pairs if search["summary"] not in board["words"]]

    return Check("the end says how each search ended", problems, styled(".ending { display: none }"))


def wrong_moves(tab: Tab) -> list[str]:
    last = int(tab.page.get_attribute("#slider", "max") or 0)
    found = []
    for action, expected in [("end", last), ("back", last - 1), ("start", 0), ("back", 0), ("step", 1)]:
        tab.page.click(f"#{action}")
        if tab.page.input_value("#slider") != str(expected):
            found.append(f"{action} does not lead to step {expected}")
    tab.page.keyboard.press("ArrowRight")
    if tab.page.input_value("#slider") != "2":
        found.append("the right arrow does not step")
    tab.page.click("#play")
    try:
        tab.page.wait_for_function("document.getElementById('slider').value > 3", timeout=PLAY_TIMEOUT_MS)
    except TimedOut:
        found.append("play does not go on")
    tab.page.click("#play")
    return found


def undone_scroll(tab: Tab) -> list[str]:
    box = "document.querySelector('.boards .scroll')"
    before = tab.page.evaluate(f"({box}.scrollLeft = 100, {box}.scrollLeft)")
    tab.page.click("#step")
    after = tab.page.evaluate(f"{box}.scrollLeft")
    return [] if before == after == 100 else [f"it goes from {before} to {after}"]


BUTTONS_WORK = Check(
    "each control moves the player",
    wrong_moves,
    "document.getElementById('start').onclick = null",
)

KEEPS_SCROLL = Check(
    "a step keeps a wide grid scrolled",
    undone_scroll,
    "document.getElementById('step').addEventListener('click', () => "
    "document.querySelector('.boards .scroll').scrollLeft = 0)",
)

CONTROLS_ARE_OFF = Check(
    "with no steps, the controls are off",
    probe("liveControls"),
    "document.getElementById('play').disabled = false",
)

CONTROLS_STAY = Check(
    "the controls stay on the screen",
    probe("controlsOffScreen"),
    styled(".controls { position: static }"),
    depends_on_view=True,
)

WHOLE_NUMBERS = Check(
    "no number is broken",
    probe("brokenNumbers"),
    styled(".tries td { max-width: 2em; white-space: normal; word-break: break-all }"),
    depends_on_view=True,
)

EXPLAINS_GROUP = Check(
    "a group is explained where the word is first used",
    probe("unexplainedGroup"),
    "document.querySelector('h1').append(' group')",
)


def paints(count: int) -> Check:
    return Check(
        "a large grid is painted",
        probe("blankPictures", count),
        "document.querySelector('canvas').getContext('2d').reset()",
    )
