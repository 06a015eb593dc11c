"""Makes the pages with the real command, and runs their checks in every view."""

import argparse
import sys
from pathlib import Path

import race_samples
import trace_samples
from browser import chromium, load, new_tab, show
from model import VIEWS, Check, Sample, Tab

# One cause often shows in hundreds of places.
MOST_PROBLEMS_SHOWN = 3


def take_screenshots(tab: Tab, sample: Sample) -> None:
    tab.page.goto(sample.path.resolve().as_uri())
    for view in VIEWS:
        show(tab, view)
        picture = sample.path.with_name(f"{sample.path.stem}-{view}.png")
        tab.page.screenshot(path=picture, full_page=True)


def failures_of(tab: Tab, sample: Sample) -> list[str]:
    failures = []
    load(tab, sample.path)
    for view in VIEWS:
        show(tab, view)
        for check in sample.checks:
            if check.depends_on_view or view == VIEWS[0]:
                for problem in check.problems(tab)[:MOST_PROBLEMS_SHOWN]:
                    failures.append(f"{sample.path.name} at {view}: {check.claim}: {problem}")
    return failures


def notices_its_fault(tab: Tab, sample: Sample, check: Check) -> bool:
    load(tab, sample.path)
    tab.page.evaluate(f"async () => {{ {check.fault} }}")
    return bool(check.problems(tab))


def blind_checks(tab: Tab, samples: list[Sample]) -> list[str]:
    """Plants the fault of each check in the first page that has that check."""
    failures = []
    tried = set()
    show(tab, VIEWS[0])
    for sample in samples:
        for check in sample.checks:
            if check.claim not in tried and not notices_its_fault(tab, sample, check):
                failures.append(f"{sample.path.name}: {check.claim}: the planted fault went unseen")
            tried.add(check.claim)
    print(f"planted {len(tried)} faults")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(prog=".ci/pages/run", description=__doc__)
    parser.add_argument("shtirlits", type=Path, help="the command")
    parser.add_argument("bench_page", type=Path, help="the race.html of cargo bench")
    parser.add_argument("--folder", type=Path, required=True, help="where the pages go")
    parser.add_argument("--screenshots", action="store_true", help="save one of each view")
    options = parser.parse_args()

    command = options.shtirlits.resolve()
    samples = race_samples.make(command, options.bench_page, options.folder / "race")
    samples += trace_samples.make(command, options.folder / "trace")

    failures = []
    with chromium() as browser:
        tab = new_tab(browser)
        for sample in samples:
            if options.screenshots:
                take_screenshots(tab, sample)
            failures += failures_of(tab, sample)
        print(f"opened {len(samples)} pages in {len(VIEWS)} views")
        failures += blind_checks(tab, samples)
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
