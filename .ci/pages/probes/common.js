// Measurements of any page. Each probe returns a sentence for each problem that it finds.

const LEAST_FONT_PIXELS = 11;
// The least contrast that the accessibility guidelines ask of text.
const LEAST_CONTRAST = 4.5;
// Layout is rounded, so boxes may differ by so many pixels.
const SLACK = 1;

/** @type {(selector: string, root?: ParentNode) => Element[]} */
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** @type {(node: Node) => string} */
const quoted = node => JSON.stringify(node.textContent.slice(0, 40));

/** @type {(text: Text) => DOMRect} */
function boxOfText(text) {
  const range = document.createRange();
  range.selectNode(text);
  return range.getBoundingClientRect();
}

/** @type {() => Text[]} */
function shownTexts() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const text = /** @type {Text} */ (walker.currentNode);
    if (text.data.trim() && boxOfText(text).width > 0) texts.push(text);
  }
  return texts;
}

/** @type {(element: Element) => Element[]} */
function withAncestors(element) {
  return element.parentElement ? [element, ...withAncestors(element.parentElement)] : [element];
}

/** @type {(element: Element) => boolean} */
const canScroll = element => ["auto", "scroll"].includes(getComputedStyle(element).overflowX);

/** @type {() => Element[]} */
function sidewaysScrollers() {
  return all("body *").filter(box => canScroll(box) && box.scrollWidth > box.clientWidth + SLACK);
}

/** @type {() => string[]} */
function pageOverflow() {
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [`it is ${scrollWidth} pixels wide`] : [];
}

/** @type {() => string[]} */
function badScrollers() {
  const problems = [];
  for (const box of sidewaysScrollers()) {
    if (box.firstElementChild?.tagName !== "TABLE") problems.push(`${quoted(box)} is no table`);
    if (box.getAttribute("tabindex") !== "0") problems.push(`${quoted(box)} takes no focus`);
    if (!box.ariaLabel || !box.role) problems.push(`${quoted(box)} has no name`);
    if (getComputedStyle(box).touchAction !== "auto") problems.push(`${quoted(box)} ignores touch`);
    const heading = box.querySelector("tbody th");
    if (heading && heading.clientWidth > box.clientWidth / 2) {
      problems.push(`${quoted(heading)} leaves no room for the rest of its row`);
    }
  }
  return problems;
}

/**
 * By how much transforms and view boxes have enlarged the element.
 * @type {(element: Element) => number}
 */
function magnification(element) {
  if (element instanceof SVGGraphicsElement) {
    const { a, b, c, d } = element.getScreenCTM();
    return Math.min(Math.hypot(a, b), Math.hypot(c, d));
  }
  const { offsetHeight } = /** @type {HTMLElement} */ (element);
  const { height } = element.getBoundingClientRect();
  return Math.abs(height - offsetHeight) <= SLACK ? 1 : height / offsetHeight;
}

/** @type {() => string[]} */
function smallText() {
  const problems = [];
  for (const text of shownTexts()) {
    const element = text.parentElement;
    const pixels = parseFloat(getComputedStyle(element).fontSize) * magnification(element);
    if (pixels < LEAST_FONT_PIXELS) problems.push(`${quoted(text)} has ${pixels.toFixed(1)}`);
  }
  return problems;
}

/**
 * The boxes that a text must stay inside: its cell, its figure, whatever clips it, and the page. Those
 * outside a box that scrolls do not count.
 * @type {(text: Text) => Element[]}
 */
function boundsOf(text) {
  const bounds = [];
  for (const element of withAncestors(text.parentElement)) {
    if (canScroll(element)) break;
    const clips = getComputedStyle(element).overflowX !== "visible";
    if (clips || element.matches("td, th, figure, body")) bounds.push(element);
  }
  return bounds;
}

/** @type {(inner: DOMRect, outer: DOMRect) => boolean} */
function isInside(inner, outer) {
  const fitsAcross = inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK;
  return fitsAcross && inner.top >= outer.top - SLACK && inner.bottom <= outer.bottom + SLACK;
}

/** @type {() => string[]} */
function cutText() {
  const problems = [];
  for (const text of shownTexts()) {
    const box = boxOfText(text);
    const left = boundsOf(text).find(bound => !isInside(box, bound.getBoundingClientRect()));
    if (left) problems.push(`${quoted(text)} leaves its ${left.localName}`);
  }
  return problems;
}

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return across > SLACK && down > SLACK;
}

/** @type {() => string[]} */
function overlappingLabels() {
  const problems = [];
  for (const plot of all("svg[role=img]")) {
    const labels = all("text:not(.marker)", plot);
    const boxes = labels.map(label => label.getBoundingClientRect());
    for (const [place, box] of boxes.entries()) {
      const other = boxes.slice(0, place).findIndex(earlier => overlap(box, earlier));
      if (other >= 0) problems.push(`${quoted(labels[place])} and ${quoted(labels[other])}`);
    }
  }
  return problems;
}

/** @type {() => string[]} */
function plotsWithoutName() {
  const drawings = all("svg:not(svg svg, [aria-hidden=true])");
  const unnamed = [...all("figure"), ...drawings].filter(plot => !plot.ariaLabel?.trim());
  return unnamed.map(plot => `the ${plot.localName} with ${quoted(plot)}`);
}

/**
 * The relative luminance of a colour such as `rgb(1, 2, 3)`, from 0 for black to 1 for white.
 * @type {(colour: string) => number}
 */
function luminance(colour) {
  const channels = colour.match(/[\d.]+/g).map(channel => Number(channel) / 255);
  const [red, green, blue] = channels.map(c => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @type {(element: Element) => string} */
function backgroundOf(element) {
  const colour = getComputedStyle(element).backgroundColor;
  if (colour !== "rgba(0, 0, 0, 0)") return colour;
  return element.parentElement ? backgroundOf(element.parentElement) : "rgb(255, 255, 255)";
}

/** @type {(element: Element) => number} */
function contrastOf(element) {
  const style = getComputedStyle(element);
  const ink = luminance(element instanceof SVGElement ? style.fill : style.color);
  const paper = luminance(backgroundOf(element));
  return (Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05);
}

/** @type {() => string[]} */
function faintText() {
  const faint = shownTexts().filter(text => contrastOf(text.parentElement) < LEAST_CONTRAST);
  return faint.map(text => `${quoted(text)} has ${contrastOf(text.parentElement).toFixed(1)}`);
}

/** @type {() => string[]} */
function wrongTheme() {
  const wantsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const background = backgroundOf(document.body);
  const isDark = luminance(background) < 0.5;
  return isDark === wantsDark ? [] : [`the background is ${background}`];
}

/** @type {(names: string[]) => string[]} */
function namesNotShownAsText(names) {
  const shown = all("bdi").map(name => name.textContent);
  const missing = names.filter(name => !shown.includes(name)).map(name => `${name} is missing`);
  return [...missing, ...all("img").map(image => `${image.outerHTML} became an element`)];
}
