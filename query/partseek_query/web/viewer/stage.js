/** The camera, controls, renderers and scale bars of models that are shown together. */

import { createElement } from "../dom.js";
import { formatLength } from "../formatting.js";
import * as three from "../vendor/three.js";
import { computeBoundingSphere, ModelScene } from "./scene.js";

// Positions and distances are in units of the radius of the models' common bounding sphere.
const CAMERA_POSITION = { x: 2.6, y: -3.7, z: 2.4 };
const HALF_VIEW_SIZE = 1.08;
const CAMERA_DEPTH = 20;
const CONTROL_SETTINGS = { minZoom: 0.3, maxZoom: 100, keyRotateSpeed: 20 };
/** A pointer that moves further than this between press and release rotates the view instead of selecting. */
const MAX_CLICK_MOVEMENT_PIXELS = 5;
/** A click this near to a hole selects it, because a small hole covers only a few pixels. */
const PICK_TOLERANCE_PIXELS = 14;
const MAX_SCALE_BAR_PIXELS = 110;

export class Stage {
  /** Called when the user clicks a hole or a face. @type {(kind: keyof FeatureSelection, id: number) => void} */
  onPick = () => {};
  /** The features that a click picks, if any. @type {keyof FeatureSelection | undefined} */
  pickedKind;
  #camera = new three.OrthographicCamera(-1, 1, 1, -1, 0, CAMERA_DEPTH);
  #radiusMm;
  #views;

  /** @param {{viewport: HTMLElement, model: ViewerModel}[]} views @param {AbortSignal} signal */
  constructor(views, signal) {
    const bounds = computeBoundingSphere(views.map(({ model }) => model));
    this.#radiusMm = bounds.radius;
    this.#camera.up.set(0, 0, 1);
    this.#camera.position.copy(CAMERA_POSITION);
    this.#views = views.map(({ viewport, model }) => ({
      viewport,
      scene: new ModelScene(model, bounds),
      renderer: new three.WebGLRenderer({ antialias: true, alpha: true }),
      scaleBar: createElement("span", { className: "scale-bar" }),
    }));

    const target = new three.Vector3();
    const resizeObserver = new ResizeObserver(() => this.#render());
    for (const { viewport, scene, renderer, scaleBar } of this.#views) {
      const canvas = Object.assign(renderer.domElement, { tabIndex: 0, role: "img", ariaLabel: "3D view" });
      canvas.title = "Drag to rotate, scroll to zoom, right-drag to pan";
      viewport.replaceChildren(canvas, scaleBar);
      const controls = Object.assign(new three.OrbitControls(this.#camera, canvas), CONTROL_SETTINGS, { target });
      controls.listenToKeyEvents(canvas);
      controls.addEventListener("change", () => this.#render());
      this.#listenForPicks(canvas, scene);
      resizeObserver.observe(viewport);
      signal.addEventListener("abort", () => {
        resizeObserver.disconnect();
        controls.dispose();
        renderer.dispose();
        renderer.forceContextLoss(); // Browsers limit the number of live WebGL contexts.
      });
    }
    this.#render();
  }

  /** @param {FeatureSelection} selection */
  showSelection(selection) {
    for (const { scene } of this.#views) scene.showSelection(selection, this.pickedKind === "holeIds");
    this.#render();
  }

  /** A click picks the feature under the pointer, and Enter the one at the centre. @param {HTMLElement} canvas @param {ModelScene} scene */
  #listenForPicks(canvas, scene) {
    /** @param {number} x @param {number} y From -1 to 1, upwards. */
    const pickFeature = (x, y) => {
      if (!this.pickedKind) return;
      const raycaster = new three.Raycaster();
      raycaster.setFromCamera(new three.Vector2(x, y), this.#camera);
      const unitsPerPixel = (2 * this.#camera.right) / this.#camera.zoom / canvas.clientWidth;
      const id = scene.findFeature(raycaster, this.pickedKind, PICK_TOLERANCE_PIXELS * unitsPerPixel);
      if (id !== undefined) this.onPick(this.pickedKind, id);
    };
    canvas.onpointerdown = (downEvent) => {
      canvas.onpointerup = ({ button, offsetX, offsetY, clientX, clientY }) => {
        const movement = Math.hypot(clientX - downEvent.clientX, clientY - downEvent.clientY);
        if (button !== 0 || movement > MAX_CLICK_MOVEMENT_PIXELS) return;
        pickFeature((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
      };
    };
    canvas.onkeydown = ({ key }) => {
      if (key === "Enter") pickFeature(0, 0);
    };
  }

  #render() {
    const camera = this.#camera;
    for (const { viewport, scene, renderer, scaleBar } of this.#views) {
      const { clientWidth, clientHeight } = viewport;
      if (!clientWidth || !clientHeight) continue;
      const unitsPerPixel = (2 * HALF_VIEW_SIZE) / Math.min(clientWidth, clientHeight);
      const [right, top] = [clientWidth, clientHeight].map((pixels) => (pixels * unitsPerPixel) / 2);
      Object.assign(camera, { left: -right, right, top, bottom: -top }).updateProjectionMatrix();
      scene.alignLight(camera);
      renderer.setDrawingBufferSize(clientWidth, clientHeight, devicePixelRatio);
      renderer.render(scene.root, camera);

      const millimetresPerPixel = (unitsPerPixel * this.#radiusMm) / camera.zoom;
      const barLength = roundDownToStep(MAX_SCALE_BAR_PIXELS * millimetresPerPixel);
      scaleBar.textContent = formatLength(barLength);
      scaleBar.style.width = `${barLength / millimetresPerPixel}px`;
    }
  }
}

/** The largest of 1, 2 or 5 times a power of ten that does not exceed `value`. @param {number} value */
function roundDownToStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([5, 2].find((step) => step * power <= value) ?? 1);
}
