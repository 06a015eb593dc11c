"""What must hold of every page."""

from playwright.sync_api import TimeoutError as TimedOut

from model import Check, Tab
from probing import probe, with_probes

# Names that a user might choose, and that a page might stumble on.
LONG_NAME = "W" * 80
CHINESE_NAME = "这个名字很长而且中间没有任何空格所以必须换行才能放得下"
MARKUP_NAME = "<img src=x onerror=fail()>\"'&amp;<b>"

SCROLL_TIMEOUT_MS = 1500


def styled(rules: str) -> str:
    """A fault that adds these rules to the style sheet."""
    return f"document.querySelector('style').append({rules!r})"


def other_files(tab: Tab) -> list[str]:
    return [url for url in tab.requests if url != tab.page.url]


def script_errors(tab: Tab) -> list[str]:
    return list(tab.errors)


def unmoved_by_keys(tab: Tab) -> list[str]:
    """Presses the right arrow in the first box that is too narrow for its table."""
    box = tab.page.evaluate_handle(with_probes("sidewaysScrollers()[0] ?? null")).as_element()
    if box is None:
        return []
    box.focus()
    tab.page.keyboard.press("ArrowRight")
    try:
        tab.page.wait_for_function("box => box.scrollLeft > 0", arg=box, timeout=SCROLL_TIMEOUT_MS)
    except TimedOut:
        return ["the right arrow does not move it"]
    return []


def shows_as_text(*names: str) -> Check:
    return Check(
        "names stay text",
        probe("namesNotShownAsText", list(names)),
        "document.querySelectorAll('bdi').forEach(name => name.innerHTML = name.textContent)",
    )


COMMON_CHECKS = [
    Check(
        "it needs no other file",
        other_files,
        "const image = new Image(); image.src = 'other.png'; await image.decode().catch(() => {})",
    ),
    Check(
        "no script fails",
        script_errors,
        "setTimeout(() => { throw new Error('planted') }); await new Promise(go => setTimeout(go, 50))",
    ),
    Check(
        "each plot has a name",
        probe("plotsWithoutName"),
        "document.querySelector('figure').removeAttribute('aria-label')",
    ),
    Check(
        "keys scroll a wide table",
        unmoved_by_keys,
        "addEventListener('keydown', event => event.preventDefault())",
    ),
    Check(
        "the page does not scroll sideways",
        probe("pageOverflow"),
        styled("main { width: 500px }"),
        depends_on_view=True,
    ),
    Check(
        "only a table scrolls sideways, in a box with a name that keys and fingers reach",
        probe("badScrollers"),
        "document.querySelector('.scroll').removeAttribute('tabindex')",
        depends_on_view=True,
    ),
    Check(
        "no text is under 11 pixels",
        probe("smallText"),
        styled("figure { transform: scale(0.5) }"),
        depends_on_view=True,
    ),
    Check(
        "no text is cut off",
        probe("cutText"),
        styled("h1 { width: 3em; overflow: hidden; white-space: nowrap }"),
        depends_on_view=True,
    ),
    Check(
        "no label of a plot runs into another",
        probe("overlappingLabels"),
        styled("svg text { font-size: 60px }"),
        depends_on_view=True,
    ),
    Check(
        "it follows the reader's theme",
        probe("wrongTheme"),
        styled(":root { background: white }"),
        depends_on_view=True,
    ),
    Check(
        "text stands out from its background",
        probe("faintText"),
        styled("h1 { color: #333 }"),
        depends_on_view=True,
    ),
]
