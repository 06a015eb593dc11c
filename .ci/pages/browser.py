"""Starts Chromium, and opens pages in it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from model import Tab, View

HEIGHT = 800


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on the path. Its sandbox stays on, except for root, for whom it would not start."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-gpu", "--disable-quic"],
        )
        yield browser
        browser.close()


def new_tab(browser: Browser) -> Tab:
    """A tab with no network, which notes every request and error of its pages."""
    page = browser.new_page(offline=True)
    tab = Tab(page, requests=[], errors=[])
    page.on("request", lambda request: tab.requests.append(request.url))
    page.on("pageerror", lambda error: tab.errors.append(error.message))
    return tab


def load(tab: Tab, path: Path) -> None:
    """Loads the page and opens its folds, so that the checks see all of it."""
    tab.requests.clear()
    tab.errors.clear()
    tab.page.goto(path.resolve().as_uri())
    tab.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def show(tab: Tab, view: View) -> None:
    tab.page.set_viewport_size({"width": view.width, "height": HEIGHT})
    tab.page.emulate_media(color_scheme="dark" if view.theme == "dark" else "light")
