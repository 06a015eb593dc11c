"""Races whose pages are hard to get right."""

import json
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

from common_checks import CHINESE_NAME, LONG_NAME, MARKUP_NAME, shows_as_text
from desk import Desk
from model import Check, Sample
from race_checks import HAS_BARS, HAS_CURVES, HAS_WINNERS, RACE_CHECKS, has_grid, marks, says

PUZZLE = "3\n1 2 1\n1 2 1\n1 1 0\n"

# A slow strategy is cut off soon. No check depends on who finishes under this limit.
BRIEF = ["--count=3", "--time-limit=0.02"]
AMPLE = "--time-limit=60"

# This is more than the grid shows unfolded.
MANY_FILES = 260


def sample(page: Path, *checks: Check) -> Sample:
    return Sample(page, [*RACE_CHECKS, *checks])


def default_race(desk: Desk) -> Sample:
    page = desk.compare("default.html", BRIEF)
    return sample(page, HAS_WINNERS, HAS_BARS, says("The cap was 9"))


def equal_cells(desk: Desk) -> Sample:
    page = desk.compare("equal-cells.html", ["--size=8x8,2x32,1x64", "--strategy=dp,peel", *BRIEF])
    sets = [f"uniform-{size}-seed0" for size in ["8x8", "2x32", "1x64"]]
    return sample(page, has_grid(sets, ["peel", "dp"]), HAS_BARS)


def strip_among_squares(desk: Desk) -> Sample:
    options = ["--size=3,8,2x100,20", "--strategy=peel,dp,tiled", *BRIEF]
    page = desk.compare("strip.html", options)
    sets = [f"uniform-{size}-seed0" for size in ["3x3", "8x8", "2x100", "20x20"]]
    return sample(page, has_grid(sets, ["peel", "dp", "tiled"]), marks("too large"), HAS_BARS)


def three_families(desk: Desk) -> Sample:
    options = ["--size=8", "--family=uniform,smooth,near-miss", "--strategy=naive,peel,tiled"]
    page = desk.compare("families.html", [*options, *BRIEF])
    return sample(page, HAS_WINNERS, marks("over limit"), HAS_BARS)


def one_entrant_under_a_cap(desk: Desk) -> Sample:
    options = ["--size=2,3,4", "--strategy=peel", "--max-army=4", *BRIEF]
    return sample(desk.compare("alone.html", options), HAS_CURVES, says("The cap was 4"))


def many_files(desk: Desk) -> Sample:
    files = [f"puzzle-{number}.txt" for number in range(MANY_FILES)]
    for file in files:
        desk.write(file, PUZZLE)
    page = desk.compare("files.html", [*files, "--strategy=pruned,peel", AMPLE])
    return sample(page, has_grid(files, ["pruned", "peel"]), HAS_WINNERS, HAS_BARS)


def odd_names(desk: Desk) -> Sample:
    """Files and rivals have odd names, and the rivals are right, wrong and crashing."""
    files = [LONG_NAME, CHINESE_NAME, MARKUP_NAME]
    desk.write(LONG_NAME, "1\n0\n")
    desk.write(CHINESE_NAME, "2\n0 1\n1 0\n")
    desk.write(MARKUP_NAME, PUZZLE)
    desk.write("crash.sh", f"echo {shlex.quote(MARKUP_NAME + LONG_NAME)} >&2; exit 7")
    # The name of a rival ends at the first equals sign.
    marked_up = "<img>\"'&amp;</svg>"
    rivals = [
        f"--program={LONG_NAME}={shlex.quote(str(desk.command))} solve",
        f"--program={CHINESE_NAME}=echo NO SOLUTION",
        f"--program={marked_up}=sh crash.sh",
    ]
    page = desk.compare("names.html", [*files, "--strategy=peel", *rivals, AMPLE], status=1)
    return sample(
        page,
        has_grid(files, ["peel", LONG_NAME, CHINESE_NAME, marked_up]),
        shows_as_text(*files, marked_up),
        marks("wrong", "crashed"),
        says("but armies fit", MARKUP_NAME + LONG_NAME),
        HAS_CURVES,
    )


def sat_solver_without_model(desk: Desk) -> Sample:
    options = ["--size=2,600", "--count=1", "--strategy=peel", AMPLE]
    page = desk.compare(
        "sat.html", [*options, "--sat-solver=mute=sh -c 'echo SATISFIABLE; exit 10'"]
    )
    return sample(page, marks("unconfirmed", "too large"), says("Nobody wins in 1 set"))


def failed_gate(desk: Desk) -> Sample:
    options = ["--count=3", "--strategy=pruned,peel", AMPLE]
    baseline = desk.compare("baseline.json", options)
    records = json.loads(baseline.read_text())
    for record in records:
        record["nodes"] //= 2
    baseline.write_text(json.dumps(records))
    page = desk.compare("gate.html", [*options, "--baseline=baseline.json"], status=1)
    return sample(page, says("The gate failed", "pruned takes more nodes"))


def interrupted(desk: Desk) -> Sample:
    """The rival hangs at the second size, and there the race gets Ctrl-C."""
    desk.write("hang.sh", "read size; [ $size = 1 ] || { touch hanging; sleep 60; }; echo 0")
    options = ["--size=1,2", "--count=1", "--strategy=peel", "--program=it=sh hang.sh", AMPLE]
    # A job in the background of a shell would otherwise ignore the signal.
    line = [
        "env",
        "--default-signal=INT",
        str(desk.command),
        "compare",
        *options,
        "-o",
        "partial.html",
    ]
    with subprocess.Popen(line, cwd=desk.folder, stderr=subprocess.DEVNULL) as race:
        while race.poll() is None and not (desk.folder / "hanging").exists():
            time.sleep(0.01)
        race.send_signal(signal.SIGINT)
    return sample(desk.folder / "partial.html", says("PARTIAL RESULTS"))


def bench(desk: Desk, bench_page: Path) -> Sample:
    """The grid must hold the sets and strategies of the records beside the page."""
    records = json.loads(bench_page.with_suffix(".json").read_text())
    sets = list(dict.fromkeys(record["puzzle"].split("#")[0] for record in records))
    entrants = list(dict.fromkeys(record["strategy"] for record in records))
    page = Path(shutil.copy(bench_page, desk.folder / "bench.html"))
    return sample(
        page,
        has_grid(sets, entrants),
        HAS_WINNERS,
        marks("over limit", "not run"),
        says("Against the judge's 0.25 s"),
        HAS_CURVES,
    )


def make(command: Path, bench_page: Path, folder: Path) -> list[Sample]:
    desk = Desk(command, folder)
    return [
        default_race(desk),
        equal_cells(desk),
        strip_among_squares(desk),
        three_families(desk),
        one_entrant_under_a_cap(desk),
        odd_names(desk),
        sat_solver_without_model(desk),
        failed_gate(desk),
        interrupted(desk),
        many_files(desk),
        bench(desk, bench_page),
    ]
