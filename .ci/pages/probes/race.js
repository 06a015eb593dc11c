// Measurements of the race's page.

// The least contrast that the accessibility guidelines ask of a graphic.
const LEAST_MARKER_CONTRAST = 3;

/** @type {() => Element[]} */
const gridRows = () => all("#grid tbody tr");

/** @type {(cell: Element) => boolean} */
const hasTime = cell => /^[\d.]+ (ns|µs|ms|s)/.test(cell.textContent);

/** @type {(expected: {sets: string[], entrants: string[]}) => string[]} */
function gridGaps({ sets, entrants }) {
  const problems = [];
  if (!document.querySelector("table, figure").closest("#grid")) problems.push("it is not first");
  const rows = gridRows().map(row => row.querySelector("bdi").textContent);
  if (rows.join() !== sets.join()) problems.push(`its ${rows.length} rows are not the sets`);
  const columns = all("bdi", document.querySelector("#grid thead")).map(name => name.textContent);
  if (columns.join() !== entrants.join()) problems.push(`its columns are ${columns}`);
  for (const row of gridRows()) {
    const results = all("td", row).filter(cell => hasTime(cell) || cell.querySelector(".miss"));
    if (results.length !== entrants.length) problems.push(`${quoted(row)} lacks a result`);
  }
  return problems;
}

/** @type {() => string[]} */
function unmarkedPlaces() {
  const problems = [];
  for (const row of gridRows()) {
    const timed = all("td", row).filter(hasTime);
    const winners = timed.filter(cell => cell.textContent.includes("★"));
    if (timed.length > 0 && winners.length === 0) problems.push(`${quoted(row)} has no winner`);
    for (const cell of timed.filter(cell => !winners.includes(cell))) {
      const unlike = [row, ...winners].map(backgroundOf);
      if (unlike.includes(backgroundOf(cell))) problems.push(`${quoted(cell)} has no shade`);
      if (!cell.textContent.includes("×")) problems.push(`${quoted(cell)} has only its shade`);
    }
  }
  return problems;
}

/** @type {(section: Element) => string[]} */
const termsOf = section => all("dt", section).map(term => term.textContent);

/** @type {(words: string[]) => string[]} */
function unexplainedMisses(words) {
  const marks = all("#grid td .miss").map(mark => mark.textContent);
  const problems = [];
  for (const word of words) {
    if (!marks.some(mark => mark.endsWith(word))) problems.push(`no cell says ${word}`);
    const terms = termsOf(document.querySelector("#grid"));
    if (!terms.some(term => term.endsWith(word))) problems.push(`${word} is not explained`);
  }
  return problems;
}

/** @type {() => string[]} */
function unexplainedFigures() {
  const forms = [/^ratio/, /^nodes/, /\bon \d+/, /times as fast/, /^near(:|$)/, /not all/, /FAIL/];
  const problems = [];
  for (const section of all("#verdicts, #over-all, #baseline")) {
    const texts = all("thead th, td", section).map(cell => cell.textContent);
    for (const form of forms) {
      const isUsed = texts.some(text => form.test(text));
      if (isUsed && !termsOf(section).some(term => form.test(term))) problems.push(`${form}`);
    }
  }
  return problems;
}

/** @type {() => string[]} */
function senselessSpreads() {
  return document.body.textContent.match(/±\d{3,}%/g) ?? [];
}

/** @type {(phrases: string[]) => string[]} */
function missingPhrases(phrases) {
  return phrases.filter(phrase => !document.body.textContent.includes(phrase));
}

/** @type {(selector: string) => string[]} */
function missingPlot(selector) {
  const first = document.querySelector("#time figure");
  return first?.matches(selector) ? [] : [`the first plot of times is not ${selector}`];
}

/** @type {() => {name: string, colour: string, marker: string}[]} */
function entrantLabels() {
  return all(".entrant").map(label => ({
    name: label.querySelector("bdi").textContent,
    colour: getComputedStyle(label.querySelector(".marker")).fill,
    marker: label.querySelector(".marker").outerHTML,
  }));
}

/** @type {() => string[]} */
function sharedMarkers() {
  const labels = entrantLabels();
  const owners = new Map(labels.map(({ marker, name }) => [marker, name]));
  const sharing = labels.filter(({ marker, name }) => owners.get(marker) !== name);
  return sharing.map(({ marker, name }) => `${name} looks like ${owners.get(marker)}`);
}

/** @type {() => string[]} */
function faintMarkers() {
  const markers = all(".entrant .marker");
  const faint = markers.filter(marker => contrastOf(marker) < LEAST_MARKER_CONTRAST);
  return faint.map(marker => quoted(marker.closest(".entrant")));
}

/** @type {() => Promise<string[]>} */
async function brokenDownloads() {
  const problems = [];
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("a[download]"))) {
    const image = new Image();
    image.src = link.href;
    await image.decode().catch(() => problems.push(`${link.download} is no picture`));
  }
  return problems;
}
