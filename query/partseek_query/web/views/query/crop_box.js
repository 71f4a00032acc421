/** The box that selects the object in a photo. Boxes are [left, top, right, bottom], as fractions of the photo. */

import { createElement } from "../../dom.js";

const MIN_SIDE = 0.03;
const KEY_STEP = 0.02;
const FRACTION_RESOLUTION = 1000;
/** @type {Record<string, Point>} */
const DIRECTIONS_BY_KEY = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The indices into a box of each corner's x and y. */
const CORNERS = { "top left": [0, 1], "top right": [2, 1], "bottom left": [0, 3], "bottom right": [2, 3] };

/** @param {number} value */
const clampFraction = (value) =>
  Math.round(FRACTION_RESOLUTION * Math.min(Math.max(value, 0), 1)) / FRACTION_RESOLUTION;

/** Position `element` over `box` within its parent. @param {HTMLElement} element @param {number[]} box */
export function positionBox(element, [left, top, right, bottom]) {
  for (const [property, fraction] of Object.entries({ left, top, width: right - left, height: bottom - top })) {
    element.style.setProperty(property, `${100 * fraction}%`);
  }
}

/**
 * Add a box to `frame`. The user moves its corners by pointer or arrow keys, or drags out a new box.
 * @param {HTMLElement} frame Has the size of the photo.
 * @param {number[]} initialBox @param {(box: number[]) => void} onChange
 */
export function addCropBox(frame, initialBox, onChange) {
  let box = [...initialBox];
  const outline = createElement("div", { className: "crop-box" });
  const getOrderedBox = () => [
    Math.min(box[0], box[2]),
    Math.min(box[1], box[3]),
    Math.max(box[0], box[2]),
    Math.max(box[1], box[3]),
  ];
  /** @param {number[]} corner @param {Point} point */
  const moveCorner = ([xIndex, yIndex], [x, y]) => {
    box = box.with(xIndex, clampFraction(x)).with(yIndex, clampFraction(y));
    positionBox(outline, getOrderedBox());
  };
  const commitBox = () => {
    box = getOrderedBox();
    if (Math.min(box[2] - box[0], box[3] - box[1]) >= MIN_SIDE) return onChange(box);
    box = [...initialBox];
    positionBox(outline, box);
  };
  /** @param {PointerEvent} event @returns {Point} */
  const getPoint = ({ clientX, clientY }) => {
    const { left, top, width, height } = frame.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  };

  /** @type {Map<EventTarget | null, number[]>} */
  const cornersByHandle = new Map();
  for (const [name, corner] of Object.entries(CORNERS)) {
    const handle = createElement("button", { type: "button", className: name, ariaLabel: `Crop box, ${name} corner` });
    handle.onkeydown = (event) => {
      const direction = DIRECTIONS_BY_KEY[event.key];
      if (!direction) return;
      event.preventDefault();
      moveCorner(corner, [box[corner[0]] + KEY_STEP * direction[0], box[corner[1]] + KEY_STEP * direction[1]]);
    };
    handle.onkeyup = (event) => event.key in DIRECTIONS_BY_KEY && commitBox();
    cornersByHandle.set(handle, corner);
    outline.append(handle);
  }

  frame.onpointerdown = (downEvent) => {
    if (!cornersByHandle.has(downEvent.target)) {
      for (const corner of [CORNERS["top left"], CORNERS["bottom right"]]) moveCorner(corner, getPoint(downEvent));
    }
    const corner = cornersByHandle.get(downEvent.target) ?? CORNERS["bottom right"];
    frame.setPointerCapture(downEvent.pointerId);
    frame.onpointermove = (event) => moveCorner(corner, getPoint(event));
    frame.onlostpointercapture = () => {
      frame.onpointermove = null;
      commitBox();
    };
  };
  positionBox(outline, box);
  frame.classList.add("is-croppable");
  frame.append(outline);
}
