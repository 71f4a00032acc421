/** The sketch editor: drawing tools, one or three pads, and keyboard shortcuts. */

import { getElement, isShortcutEvent } from "../dom.js";
import { searchWhileDrawing } from "../service/search.js";
import { refineSearch, startSearch } from "../state/actions.js";
import { watchState } from "../state/store.js";
import { EditHistory } from "./edit_history.js";
import { clampPoint, clipStrokes, createDot, eraseAlongPath, SHAPE_BUILDERS, simplifyStroke } from "./geometry.js";
import { SketchPad } from "./pad.js";
import { tidyStroke } from "./tidying.js";

const PAD_LABELS = ["Draw the part here, from any side", "Second view", "Third view"];
const TOOLS_BY_KEY = new Map(Object.entries({ p: "pen", l: "line", r: "rectangle", o: "ellipse", e: "eraser" }));

const editorElement = getElement("sketch-input");
const padContainer = getElement("pads");
const tidyButton = getElement("tidy");
const undoButton = getElement("undo");
const redoButton = getElement("redo");
const clearButton = getElement("clear");
const threeViewsButton = getElement("three-views");
/** @type {NodeListOf<HTMLElement>} */
const toolButtons = document.querySelectorAll("[data-tool]");

const editHistory = new EditHistory(PAD_LABELS.length);
const pads = PAD_LABELS.map(
  (label, padIndex) => new SketchPad(label, (path, isFinished) => handleDrag(padIndex, path, isFinished)),
);
let padCount = 1;
let currentTool = "pen";

const getSketches = () => editHistory.getSketches(padCount);

/** @param {Sketch[]} sketches */
const isCommitted = (sketches) => JSON.stringify(sketches) === JSON.stringify(getSketches());

function renderEditor() {
  const sketches = getSketches();
  padContainer.classList.toggle("three-views", padCount > 1);
  for (const [padIndex, pad] of pads.entries()) {
    pad.element.hidden = padIndex >= padCount;
    if (padIndex < padCount) pad.drawStrokes(sketches[padIndex]);
  }
  for (const button of toolButtons) button.ariaPressed = String(button.dataset.tool === currentTool);
  threeViewsButton.ariaPressed = String(padCount > 1);
  // The `disabled` attribute would take the keyboard focus from a button that has just been used.
  undoButton.ariaDisabled = String(!editHistory.canUndo(padCount));
  redoButton.ariaDisabled = String(!editHistory.canRedo(padCount));
  for (const button of [tidyButton, clearButton]) button.ariaDisabled = String(!sketches.flat().length);
}

/** @param {number} padIndex @param {Stroke} path @param {boolean} isFinished */
function handleDrag(padIndex, path, isFinished) {
  if (path.length < 2 && !isFinished && currentTool !== "eraser") return;
  const sketch = clipStrokes(applyTool(getSketches()[padIndex], path));
  const sketches = getSketches().with(padIndex, sketch);
  if (isFinished) return commitSketches(sketches);
  pads[padIndex].drawStrokes(sketch);
  if (!isCommitted(sketches)) searchWhileDrawing(sketches);
}

/** Return a copy of `sketch` with the current tool applied along `path`. @param {Sketch} sketch @param {Stroke} path */
function applyTool(sketch, path) {
  if (currentTool === "eraser") return eraseAlongPath(sketch, path);
  if (path.length < 2) return [...sketch, createDot(path[0])];
  if (currentTool === "pen") return [...sketch, simplifyStroke(path)];
  return [...sketch, SHAPE_BUILDERS[currentTool](path[0], clampPoint(path[path.length - 1]))];
}

/** @param {Sketch[]} sketches */
function commitSketches(sketches) {
  editHistory.commitSketches(sketches);
  publishSketches();
}

/** Consecutive edits share a history entry, but Back returns to a sketch that has been cleared. */
function publishSketches() {
  renderEditor();
  const sketches = getSketches();
  if (sketches.flat().length) refineSearch({ sketches }, "sketch");
  else startSearch({ sketches });
}

/** @param {number} count */
function setPadCount(count) {
  padCount = count;
  publishSketches();
}

/** @param {string} tool */
function selectTool(tool) {
  currentTool = tool;
  renderEditor();
}

/** @param {KeyboardEvent} event */
function handleKeyDown(event) {
  if (!isShortcutEvent(event) || !editorElement.checkVisibility()) return;
  const key = event.key.toLowerCase();
  const tool = TOOLS_BY_KEY.get(key);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    (key === "y" || event.shiftKey ? redoButton : undoButton).click();
  } else if (tool) selectTool(tool);
  else if (key === "1" || key === "3") setPadCount(Number(key));
  else if (key === "t") tidyButton.click();
  else if (key === "delete") clearButton.click();
  else return;
  event.preventDefault();
}

/** @param {HTMLElement} button @param {() => void} command */
function bindCommand(button, command) {
  button.onclick = () => {
    if (button.ariaDisabled === "true") return;
    command();
    publishSketches();
  };
}

bindCommand(undoButton, () => editHistory.undoEdit(padCount));
bindCommand(redoButton, () => editHistory.redoEdit(padCount));
bindCommand(clearButton, () => editHistory.commitSketches(getSketches().map(() => [])));
bindCommand(tidyButton, () =>
  editHistory.commitSketches(getSketches().map((sketch) => clipStrokes(sketch.map(tidyStroke)))),
);
threeViewsButton.onclick = () => setPadCount(padCount === 1 ? PAD_LABELS.length : 1);
for (const button of toolButtons) button.onclick = () => selectTool(String(button.dataset.tool));
addEventListener("keydown", handleKeyDown);
padContainer.append(...pads.map((pad) => pad.element));
renderEditor();

watchState(
  (state) => state.sketches,
  ({ sketches }) => {
    if (isCommitted(sketches)) return;
    padCount = sketches.length;
    editHistory.commitSketches(sketches);
    renderEditor();
  },
);
