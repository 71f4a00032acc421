/** The most probable classes, as thumbnails with checkboxes. */

import { createBlock, createElement, createMutedText, getElement, replaceContent } from "../../dom.js";
import { formatCount, formatPercentage } from "../../formatting.js";
import { getOutcome } from "../../service/search.js";
import { refineSearch } from "../../state/actions.js";
import { isRankedQuery } from "../../state/query.js";
import { getState, watchState } from "../../state/store.js";
import { createThumbnail } from "../parts.js";

const fieldset = getElement("classes");

/** @param {string} name */
function toggleClass(name) {
  const { classes } = getState();
  refineSearch({ classes: classes.includes(name) ? classes.filter((other) => other !== name) : [...classes, name] });
}

/** @param {string} name @param {PartClass} [partClass] Absent for a selected class that the search did not rank. */
function createTile(name, partClass) {
  const checked = getState().classes.includes(name);
  return createElement(
    "label",
    { className: "class-tile", title: partClass ? formatCount(partClass.parts, "part") : "" },
    createElement("input", { type: "checkbox", name, checked, onchange: () => toggleClass(name) }),
    partClass && createThumbnail(partClass.example_part),
    createElement("span", { className: "class-name" }, name),
    partClass && createMutedText(formatPercentage(partClass.probability ?? 0)),
  );
}

watchState(
  (state) => [state.classes, isRankedQuery(state), getOutcome().id],
  (state) => {
    const { classes } = getOutcome();
    const unrankedNames = state.classes.filter((name) => !classes.some((partClass) => partClass.name === name));
    const tiles = [
      ...unrankedNames.map((name) => createTile(name)),
      ...classes.map((partClass) => createTile(partClass.name, partClass)),
    ];
    // Accessing the scroll position forces a layout, which a search without classes does not need.
    const scrollLeft = state.classes.length && fieldset.lastElementChild?.scrollLeft;
    const list = createBlock("class-list", ...tiles);
    const legend = createElement("legend", { className: "visually-hidden" }, "Search within likely classes");
    replaceContent(fieldset, legend, list);
    fieldset.hidden = !isRankedQuery(state) || (tiles.length < 2 && !state.classes.length);
    if (scrollLeft) list.scrollLeft = scrollLeft;
    // A selected class must not be out of view, since it restricts the results.
    const selectedTile = list.querySelector(":has(:checked)");
    if (selectedTile instanceof HTMLElement && !list.matches(":focus-within"))
      list.scrollLeft = selectedTile.offsetLeft;
  },
);
