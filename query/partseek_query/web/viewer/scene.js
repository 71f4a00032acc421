/** The three.js objects of one model: its surface, edges, holes and highlighted triangles. */

import * as three from "../vendor/three.js";

/** An edge is drawn where the normals of adjacent triangles differ by more than this angle. */
const CREASE_ANGLE_DEGREES = 33;
/** Finding the edges of a larger mesh would freeze the page for seconds. */
const MAX_TRIANGLES_WITH_EDGES = 100_000;
const SURFACE_COLOUR = 0xb9c3d0;
const EDGE_COLOUR = 0x273140;
const SELECTION_COLOUR = 0x2f6fed;
const LIGHT_POSITION_IN_CAMERA_AXES = { x: -1, y: 2, z: 2 };
const HOLE_SEGMENT_COUNT = 24;
// A hole's marker is a cylinder that is slightly narrower and longer than the hole, so that no surfaces coincide.
const MARKER_RADIUS_RATIO = 0.97;
const MARKER_PROTRUSION = 0.004;
const UNSELECTED_MARKER_OPACITY = 0.22;

/** @typedef {{centre: number[], radius: number}} Bounds In millimetres. */

/** @param {ViewerModel[]} models @returns {Bounds} */
export function computeBoundingSphere(models) {
  const box = new three.Box3();
  for (const { vertices } of models) box.union(new three.Box3().setFromArray(vertices));
  const centre = box.getCenter(new three.Vector3());
  const vertex = new three.Vector3();
  let radius = Number.MIN_VALUE;
  for (const { vertices } of models) {
    for (let offset = 0; offset < vertices.length; offset += 3) {
      radius = Math.max(radius, vertex.fromArray(vertices, offset).distanceTo(centre));
    }
  }
  return { centre: centre.toArray(), radius };
}

/** @param {ConstructorParameters<typeof three.MeshLambertMaterial>[0]} options @param {number} depthOffset Lower is in front. */
const createMaterial = (options, depthOffset) =>
  new three.MeshLambertMaterial({
    flatShading: true,
    side: three.DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: depthOffset,
    polygonOffsetUnits: depthOffset,
    ...options,
  });

export class ModelScene {
  root = new three.Scene();
  #light = new three.DirectionalLight("white", 1.7);
  #model;
  #bounds;
  #surface;
  #selectedFaces;
  #holeMarkers;
  #selectedHoleMarkers;

  /** The model is scaled so that `bounds` become the unit sphere. @param {ViewerModel} model @param {Bounds} bounds */
  constructor(model, bounds) {
    this.#model = model;
    this.#bounds = bounds;
    const geometry = this.#createGeometry(model.vertices).setIndex(model.triangles);
    this.#surface = new three.Mesh(geometry, createMaterial({ color: SURFACE_COLOUR }, 2));
    this.#selectedFaces = new three.Mesh(geometry.clone().setIndex([]), createMaterial({ color: SELECTION_COLOUR }, 1));
    this.#holeMarkers = this.#createMarkers(UNSELECTED_MARKER_OPACITY);
    this.#selectedHoleMarkers = this.#createMarkers(1);
    const ambientLight = new three.AmbientLight("white", 1.4);
    this.root.add(
      this.#surface,
      this.#selectedFaces,
      this.#holeMarkers,
      this.#selectedHoleMarkers,
      ambientLight,
      this.#light,
    );

    if (model.triangles.length / 3 <= MAX_TRIANGLES_WITH_EDGES) {
      const edges = new three.EdgesGeometry(geometry, CREASE_ANGLE_DEGREES);
      this.root.add(new three.LineSegments(edges, new three.LineBasicMaterial({ color: EDGE_COLOUR })));
    }
    if (model.highlights) this.#addHighlights(model.highlights);
  }

  /** @param {three.OrthographicCamera} camera */
  alignLight(camera) {
    this.#light.position.copy(LIGHT_POSITION_IN_CAMERA_AXES).applyQuaternion(camera.quaternion);
  }

  /** @param {FeatureSelection} selection @param {boolean} showsUnselectedHoles */
  showSelection({ holeIds, faceIds }, showsUnselectedHoles) {
    const { triangles, triangleFaces, holes = [] } = this.#model;
    const faceIdSet = new Set(faceIds);
    const corners = triangles.filter((_, index) => faceIdSet.has(triangleFaces?.[Math.floor(index / 3)] ?? -1));
    this.#selectedFaces.geometry.setIndex(corners);
    this.#positionMarkers(this.#holeMarkers, showsUnselectedHoles ? holes : []);
    this.#positionMarkers(
      this.#selectedHoleMarkers,
      holes.filter(({ id }) => holeIds.includes(id)),
    );
  }

  /**
   * The ID of the first hole or face on a ray.
   * @param {three.Raycaster} raycaster @param {keyof FeatureSelection} kind
   * @param {number} tolerance The distance by which the ray may miss a hole, in units of the bounding radius.
   */
  findFeature(raycaster, kind, tolerance) {
    const [hit] = raycaster.intersectObjects([this.#surface, this.#holeMarkers]);
    if (!hit) return undefined;
    if (kind === "faceIds") return this.#model.triangleFaces?.[hit.faceIndex ?? -1];
    const { holes = [] } = this.#model;
    if (hit.instanceId !== undefined) return holes[hit.instanceId].id;
    const gaps = holes.map((hole) => {
      const axisPoint = this.#getAxis(hole).closestPointToPoint(hit.point, true, new three.Vector3());
      return axisPoint.distanceTo(hit.point) - hole.diameter / 2 / this.#bounds.radius;
    });
    return holes[gaps.indexOf(Math.min(...gaps, tolerance))]?.id;
  }

  /** The segment from a hole's entry to its end. @param {Hole} hole */
  #getAxis({ position, axis, depth }) {
    const entry = new three.Vector3(...this.#normalise(position));
    return new three.Line3(
      entry,
      entry.clone().addScaledVector(new three.Vector3(...axis), depth / this.#bounds.radius),
    );
  }

  /** Centring before the conversion to float32 keeps the detail of a part far from its origin. @param {number[]} coordinates */
  #normalise(coordinates) {
    const { centre, radius } = this.#bounds;
    return coordinates.map((coordinate, index) => (coordinate - centre[index % 3]) / radius);
  }

  /** @param {number[]} coordinates */
  #createGeometry(coordinates) {
    const positions = new three.Float32BufferAttribute(this.#normalise(coordinates), 3);
    return new three.BufferGeometry().setAttribute("position", positions);
  }

  /** @param {NonNullable<ViewerModel["highlights"]>} highlights */
  #addHighlights({ positions, colours }) {
    const attribute = new three.Float32BufferAttribute(colours, 3);
    const colour = new three.Color();
    for (let index = 0; index < attribute.count; index++) {
      colour.fromBufferAttribute(attribute, index).convertSRGBToLinear();
      attribute.setXYZ(index, colour.r, colour.g, colour.b);
    }
    const geometry = this.#createGeometry(positions).setAttribute("color", attribute);
    this.root.add(new three.Mesh(geometry, createMaterial({ vertexColors: true }, 1)));
  }

  /** @param {number} opacity */
  #createMarkers(opacity) {
    const cylinder = new three.CylinderGeometry(0.5, 0.5, 1, HOLE_SEGMENT_COUNT);
    const material = new three.MeshLambertMaterial({ color: SELECTION_COLOUR, opacity, transparent: opacity < 1 });
    const markers = new three.InstancedMesh(cylinder, material, this.#model.holes?.length || 1);
    markers.count = 0;
    return markers;
  }

  /** @param {three.InstancedMesh} markers @param {Hole[]} holes */
  #positionMarkers(markers, holes) {
    const { radius } = this.#bounds;
    for (const [index, hole] of holes.entries()) {
      const { axis, diameter, depth } = hole;
      const direction = new three.Vector3(...axis);
      const centre = this.#getAxis(hole).getCenter(new three.Vector3());
      const rotation = new three.Quaternion().setFromUnitVectors(new three.Vector3(0, 1, 0), direction);
      const width = (MARKER_RADIUS_RATIO * diameter) / radius;
      const scale = new three.Vector3(width, depth / radius + 2 * MARKER_PROTRUSION, width);
      markers.setMatrixAt(index, new three.Matrix4().compose(centre, rotation, scale));
    }
    markers.count = holes.length;
    markers.instanceMatrix.needsUpdate = true;
    markers.computeBoundingSphere();
  }
}
