"""Traces whose pages are hard to get right."""

import json
import subprocess
from pathlib import Path

import trace_checks as checks
from common_checks import CHINESE_NAME, COMMON_CHECKS, LONG_NAME
from desk import Desk
from model import Check, Sample
from trace_checks import Search

PHOTOGRAPH = Path(__file__).parents[2] / "benches/photos/chelsea.png"


def printed(desk: Desk, arguments: list[str]) -> str:
    line = [str(desk.command), *arguments]
    return subprocess.run(line, cwd=desk.folder, capture_output=True, text=True, check=True).stdout


def page(desk: Desk, name: str, options: list[str]) -> Path:
    printed(desk, ["trace", *options, "-o", name])
    return desk.folder / name


def searches(desk: Desk, options: list[str]) -> list[Search]:
    return json.loads(printed(desk, ["trace", *options, "--format=json"]))


def sample(path: Path, *own: Check) -> Sample:
    return Sample(path, [*COMMON_CHECKS, *own])


def small(desk: Desk) -> Sample:
    # So many steps take the player past its first checkpoints.
    options = ["01/21", "--steps=3000"]
    truth = searches(desk, options)
    return sample(
        page(desk, "small.html", options),
        checks.plays_the_steps(truth, [1, 2, 3, 4, 12, 1024, 1025, 2999]),
        checks.BUTTONS_WORK,
        checks.EXPLAINS_GROUP,
        checks.CONTROLS_STAY,
    )


def long_numbers(desk: Desk) -> Sample:
    """`naive` is stopped, and the others solve it."""
    desk.write(CHINESE_NAME, "11022/01401/14132/31011/02010")
    options = [CHINESE_NAME, "--steps=50", "--strategy=naive,pruned,peel"]
    truth = searches(desk, options)
    return sample(
        page(desk, "long-numbers.html", options),
        checks.draws_answers(truth),
        checks.tells_each_end(truth),
        checks.WHOLE_NUMBERS,
    )


def wide(desk: Desk) -> Sample:
    desk.write(LONG_NAME, printed(desk, ["gen", "--size=2x16"]))
    options = [LONG_NAME, "--strategy=pruned,peel,dp,auto", "--time-limit=0.1"]
    return sample(page(desk, "wide.html", options), checks.KEEPS_SCROLL, checks.CONTROLS_STAY)


def no_steps(desk: Desk) -> Sample:
    return sample(page(desk, "no-steps.html", ["030/303/012", "--strategy=peel"]), checks.CONTROLS_ARE_OFF)


def photograph(desk: Desk) -> Sample:
    desk.write("photograph", printed(desk, ["gen", f"--picture={PHOTOGRAPH}"]))
    return sample(page(desk, "photograph.html", ["photograph", "--strategy=auto,peel"]), checks.paints(3))


def make(command: Path, folder: Path) -> list[Sample]:
    desk = Desk(command, folder)
    return [each(desk) for each in [small, long_numbers, wide, no_steps, photograph]]
