/** The pages of an indexed drawing, with zoom and panning. */

import { createBlock, createElement, createIconButton } from "../../dom.js";
import { getDrawingPageUrl } from "../../service/api.js";
import { refreshVault } from "../../service/vault.js";

const ZOOM_STEP = 1.6;
const MAX_ZOOM = 8;

/** @param {Part} drawing */
export function createDrawingViewer({ part, page_count }) {
  const pageCount = page_count ?? 1;
  let pageNumber = 1;
  let zoom = 1;
  const image = createElement("img", { draggable: false, onerror: refreshVault });
  const scroller = createElement(
    "div",
    { className: "sheet", tabIndex: 0, role: "group", ariaLabel: "Drawing" },
    image,
  );
  const pageLabel = createElement("span", { role: "status" });

  /** @param {number} offset */
  const turnPage = (offset) => {
    pageNumber = Math.min(Math.max(pageNumber + offset, 1), pageCount);
    pageLabel.textContent = image.alt = `Page ${pageNumber} of ${pageCount}`;
    image.src = getDrawingPageUrl(part, pageNumber);
  };
  /** Zoom about the point (x, y) of the scroller, in pixels. @param {number} factor */
  const zoomBy = (factor, x = scroller.clientWidth / 2, y = scroller.clientHeight / 2) => {
    const ratio = Math.min(Math.max(zoom * factor, 1), MAX_ZOOM) / zoom;
    const { scrollLeft, scrollTop } = scroller;
    zoom *= ratio;
    image.style.width = image.style.height = `${100 * zoom}%`;
    scroller.scrollTo((scrollLeft + x) * ratio - x, (scrollTop + y) * ratio - y);
  };
  scroller.ondblclick = ({ clientX, clientY }) => {
    const { left, top } = scroller.getBoundingClientRect();
    zoomBy(ZOOM_STEP, clientX - left, clientY - top);
  };
  // Touch pans natively.
  image.onpointermove = ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType === "mouse" && buttons) scroller.scrollBy(-movementX, -movementY);
  };
  turnPage(0);

  const toolbar = createBlock(
    "stage-toolbar",
    pageCount > 1 && createIconButton("previous", "Previous page", () => turnPage(-1)),
    pageLabel,
    pageCount > 1 && createIconButton("next", "Next page", () => turnPage(1)),
    createBlock(
      "button-group",
      createIconButton("minus", "Zoom out", () => zoomBy(1 / ZOOM_STEP)),
      createIconButton("plus", "Zoom in", () => zoomBy(ZOOM_STEP)),
    ),
  );
  return createBlock("selector", scroller, toolbar);
}
