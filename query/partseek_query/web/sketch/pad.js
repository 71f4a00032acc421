/** A square canvas that draws strokes and reports drags by mouse, pen or touch. */

import { createElement, createMutedText } from "../dom.js";
import { computeDistance } from "./geometry.js";

/** In units of the pad's width. */
const MIN_POINT_SPACING = 0.002;
const LINE_WIDTH_PIXELS = 2;
const PRIMARY_BUTTON = 0;

export class SketchPad {
  #canvas;
  #onDrag;
  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {{pointerId: number, path: Stroke} | undefined} */
  #drag;

  /**
   * @param {string} label Shown while the pad is empty.
   * @param {(path: Stroke, isFinished: boolean) => void} onDrag Receives the whole path so far.
   */
  constructor(label, onDrag) {
    this.#onDrag = onDrag;
    this.#canvas = createElement("canvas", { role: "img", ariaLabel: label });
    this.element = createElement("div", { className: "pad" }, this.#canvas, createMutedText(label));

    document.addEventListener("themechange", () => this.drawStrokes(this.#strokes));
    new ResizeObserver(() => this.drawStrokes(this.#strokes)).observe(this.#canvas);
    this.#canvas.addEventListener("pointerdown", (event) => this.#startDrag(event));
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      this.#canvas.addEventListener(type, (event) => this.#extendDrag(event));
    }
  }

  /** Replace the canvas's contents with `strokes`. @param {Stroke[]} strokes */
  drawStrokes(strokes) {
    this.#strokes = strokes;
    this.element.classList.toggle("is-empty", !strokes.length);
    const size = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    // Assigning the size also clears the canvas and its current path.
    this.#canvas.width = size;
    this.#canvas.height = size;

    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    context.strokeStyle = getComputedStyle(this.#canvas).color;
    context.lineWidth = LINE_WIDTH_PIXELS * devicePixelRatio;
    context.lineCap = "round";
    context.lineJoin = "round";
    for (const stroke of strokes) {
      for (const [index, [x, y]] of stroke.entries()) {
        if (index === 0) context.moveTo(x * size, y * size);
        else context.lineTo(x * size, y * size);
      }
    }
    context.stroke();
  }

  /** @param {PointerEvent} event */
  #startDrag(event) {
    // Palm rejection: a touch never interrupts a drag, and a pen takes over from an earlier touch.
    const isExtraTouch = this.#drag && event.pointerType === "touch";
    if (event.button !== PRIMARY_BUTTON || isExtraTouch) return;
    this.#drag = { pointerId: event.pointerId, path: [] };
    this.#canvas.setPointerCapture(event.pointerId);
    this.#extendDrag(event);
  }

  /** @param {PointerEvent} event */
  #extendDrag(event) {
    if (this.#drag?.pointerId !== event.pointerId) return;
    const { path } = this.#drag;
    const isCancelled = event.type === "pointercancel";
    if (!isCancelled) {
      for (const point of this.#getEventPoints(event)) {
        const lastPoint = path.at(-1);
        if (!lastPoint || computeDistance(lastPoint, point) > MIN_POINT_SPACING) path.push(point);
      }
    }
    const isFinished = isCancelled || event.type === "pointerup";
    if (isFinished) this.#drag = undefined;
    this.#onDrag([...path], isFinished);
  }

  /**
   * The pad coordinates of `event` and of the events coalesced into it.
   * @param {PointerEvent} event @returns {Point[]}
   */
  #getEventPoints(event) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    // getCoalescedEvents is unavailable over plain HTTP.
    const events = [...(event.getCoalescedEvents?.() ?? []), event];
    return events.map(({ clientX, clientY }) => [(clientX - left) / width, (clientY - top) / width]);
  }
}
