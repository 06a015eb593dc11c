// Measurements of the trace's page.

/** The digits of a table, row by row, as in `01/21`. @type {(table: Element, selector?: string) => string} */
function spelt(table, selector = "td") {
  const rows = all("tr", table).map(row => all(selector, row).map(cell => cell.textContent).join(""));
  return rows.join("/");
}

/** @type {(answers: string[]) => string[]} */
function wrongAnswers(answers) {
  const drawn = all(".answer table").map(table => spelt(table));
  return drawn.join() === answers.join() ? [] : [`it draws ${drawn}, and not ${answers}`];
}

/** What the player shows of each strategy. @type {() => object[]} */
function boardsShown() {
  return all(".boards article").map(board => {
    const cells = all("td", board);
    const marked = name => cells.flatMap((cell, place) => (cell.classList.contains(name) ? [place] : []));
    return {
      grid: spelt(board, "td span"),
      changed: marked("changed"),
      fault: marked("at-fault")[0] ?? null,
      words: board.innerText,
    };
  });
}

/** @type {() => string[]} */
function liveControls() {
  return all(".controls :is(button, input):enabled").map(control => `${control.id} is on`);
}

/** @type {() => string[]} */
function controlsOffScreen() {
  all(".boards article").at(-1).scrollIntoView({ block: "center" });
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const lost = all(".controls > *").filter(control => !isInside(control.getBoundingClientRect(), screen));
  return lost.map(control => `${control.id} has left the screen`);
}

/** @type {() => string[]} */
function brokenNumbers() {
  const broken = all(".tries td").filter(cell => {
    const range = document.createRange();
    range.selectNode(cell.firstChild);
    return range.getClientRects().length > 1;
  });
  return broken.map(cell => `${quoted(cell)} is broken over two lines`);
}

/** @type {() => string[]} */
function unexplainedGroup() {
  const text = document.querySelector("main").textContent;
  const firstUse = text.indexOf("group");
  return text.slice(0, firstUse).endsWith("cells that touch form a ") ? [] : ["its first use does not say what it is"];
}

/** @type {(count: number) => string[]} */
function blankPictures(count) {
  const pictures = all("canvas");
  const problems = pictures.length === count ? [] : [`there are ${pictures.length} pictures`];
  for (const picture of pictures) {
    const pixels = picture.getContext("2d").getImageData(0, 0, picture.width, picture.height).data;
    if (new Set(new Uint32Array(pixels.buffer)).size < 3) problems.push(`${picture.ariaLabel} is blank`);
  }
  return problems;
}
