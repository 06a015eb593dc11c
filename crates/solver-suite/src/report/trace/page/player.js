// Plays the steps of each strategy. It changes the cells in place, so that a wide grid stays scrolled.

/** @typedef {(number | null)[]} Grid */
/** @typedef {{cell: number, army: number | null}} Change */
/** @typedef {{changes: Change[], cells: number[], action: string, reason: ?string, fault: ?number}} Step */

/** A grid is kept after each so many steps, so that any step is a short replay away. */
const STEPS_PER_CHECKPOINT = 1024;
const MILLISECONDS_PER_STEP = 700;

/** The part of the player that shows one strategy. */
class Board {
  /** @param {HTMLElement} panel @param {{distinct: Step[], order: number[]}} steps */
  constructor(panel, steps) {
    this.panel = panel;
    this.steps = steps;
    this.cells = [...panel.querySelectorAll("td")];
    /** @type {Grid[]} */
    this.checkpoints = [this.cells.map(() => null)];
    for (let start = 0; start + STEPS_PER_CHECKPOINT <= steps.order.length; start += STEPS_PER_CHECKPOINT) {
      this.checkpoints.push(this.replayed(this.checkpoints.at(-1), start, start + STEPS_PER_CHECKPOINT));
    }
  }

  /** Steps count from 1. @param {number} number @returns {Step | undefined} */
  step(number) {
    return this.steps.distinct[this.steps.order[number - 1]];
  }

  /** @param {Grid} start @param {number} from @param {number} to @returns {Grid} */
  replayed(start, from, to) {
    const grid = [...start];
    for (let number = from + 1; number <= to; number++) {
      for (const { cell, army } of this.step(number).changes) {
        grid[cell] = army;
      }
    }
    return grid;
  }

  /** Past its last step, it stays at that one. @param {number} wanted */
  show(wanted) {
    const number = Math.min(wanted, this.steps.order.length);
    const checkpoint = Math.floor(number / STEPS_PER_CHECKPOINT);
    const grid = this.replayed(this.checkpoints[checkpoint], checkpoint * STEPS_PER_CHECKPOINT, number);
    const step = this.step(number);
    for (const [place, cell] of this.cells.entries()) {
      const isChanged = step?.changes.some(change => change.cell === place && change.army !== null);
      cell.querySelector("span").textContent = grid[place] ?? "·";
      cell.classList.toggle("changed", isChanged ?? false);
      cell.classList.toggle("about", step?.cells.includes(place) ?? false);
      cell.classList.toggle("at-fault", step?.fault === place);
    }
    this.panel.querySelector(".action").textContent = step ? `Step ${grouped(number)}: ${step.action}.` : "";
    this.panel.querySelector(".verdict").textContent = verdictOf(step);
    this.panel.querySelector(".ending").hidden = number < this.steps.order.length;
  }
}

/** @param {Step | undefined} step @returns {string} */
function verdictOf(step) {
  if (!step) return "";
  return step.reason ? `✗ No: ${step.reason}.` : "✓ Fine so far.";
}

/** @param {number} number @returns {string} */
function grouped(number) {
  return number.toLocaleString("en");
}

/** @param {string} id @returns {HTMLInputElement} */
function control(id) {
  return document.getElementById(id);
}

const allSteps = [...document.querySelectorAll("script.steps")].map(script => JSON.parse(script.textContent));
const boards = [...document.querySelectorAll(".boards article")].map((panel, index) => new Board(panel, allSteps[index]));
const slider = control("slider");
const lastStep = Number(slider.max);
/** @type {number | null} */
let timer = null;

/** @param {number} wanted */
function show(wanted) {
  const number = Math.max(0, Math.min(wanted, lastStep));
  slider.value = String(number);
  control("count").value = `step ${grouped(number)} of ${grouped(lastStep)}`;
  for (const board of boards) {
    board.show(number);
  }
}

function pause() {
  clearInterval(timer);
  timer = null;
  control("play").textContent = "Play";
}

/** @param {number} number */
function goTo(number) {
  pause();
  show(number);
}

function playOrPause() {
  if (timer !== null) return pause();
  show(slider.valueAsNumber === lastStep ? 0 : slider.valueAsNumber + 1);
  control("play").textContent = "Pause";
  timer = setInterval(() => {
    show(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === lastStep) pause();
  }, MILLISECONDS_PER_STEP);
}

/** @param {KeyboardEvent} event */
function stepByKey(event) {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // In a table that is too wide, the arrow keys scroll.
  const box = event.target.closest(".scroll");
  const isScrolling = box !== null && box.scrollWidth > box.clientWidth;
  if (!by || isScrolling || event.altKey || event.metaKey) return;
  event.preventDefault();
  goTo(slider.valueAsNumber + by);
}

if (lastStep > 0) {
  control("start").onclick = () => goTo(0);
  control("back").onclick = () => goTo(slider.valueAsNumber - 1);
  control("play").onclick = playOrPause;
  control("step").onclick = () => goTo(slider.valueAsNumber + 1);
  control("end").onclick = () => goTo(lastStep);
  slider.oninput = () => goTo(slider.valueAsNumber);
  document.onkeydown = stepByKey;
  for (const each of document.querySelectorAll(".controls :disabled")) {
    each.disabled = false;
  }
  show(1);
}
