/** Creating, transforming and erasing strokes. Coordinates are in units of a pad's width, with y downwards. */

/** Coordinates are stored as multiples of 1 / GRID_SIZE, which keeps URLs and requests short. */
export const GRID_SIZE = 4000;
const SIMPLIFICATION_TOLERANCE = 0.001;
const DOT_RADIUS = 0.003;
const ERASER_RADIUS = 0.025;
const ELLIPSE_SEGMENT_COUNT = 64;
/** Prevents division by zero when all points coincide. */
const MIN_EXTENT = 1e-6;

/** @param {Point} start @param {Point} end */
export const computeDistance = (start, end) => Math.hypot(start[0] - end[0], start[1] - end[1]);

/** @param {Point} start @param {Point} end @param {number} fraction @returns {Point} */
const interpolatePoints = (start, end, fraction) => [
  start[0] + fraction * (end[0] - start[0]),
  start[1] + fraction * (end[1] - start[1]),
];

/** @param {Point[]} points @returns {[lower: Point, upper: Point]} */
function computeBounds(points) {
  let lower = points[0];
  let upper = points[0];
  for (const [x, y] of points) {
    lower = [Math.min(lower[0], x), Math.min(lower[1], y)];
    upper = [Math.max(upper[0], x), Math.max(upper[1], y)];
  }
  return [lower, upper];
}

/**
 * Centre `strokes` in the unit square, scaled so that the longer side of their bounding box is `extent`.
 * @param {Stroke[]} strokes @param {number} extent @returns {Stroke[]}
 */
export function fitStrokes(strokes, extent) {
  if (!strokes.length) return [];
  const [lower, upper] = computeBounds(strokes.flat());
  const [centreX, centreY] = interpolatePoints(lower, upper, 0.5);
  const scale = extent / Math.max(upper[0] - lower[0], upper[1] - lower[1], MIN_EXTENT);
  return strokes.map((stroke) => stroke.map(([x, y]) => [0.5 + (x - centreX) * scale, 0.5 + (y - centreY) * scale]));
}

/** Rotate anticlockwise about the origin. @param {Stroke[]} strokes @param {number} degrees @returns {Stroke[]} */
export function rotateStrokes(strokes, degrees) {
  const radians = (degrees * Math.PI) / 180;
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  return strokes.map((stroke) => stroke.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]));
}

/**
 * @param {Point} centre
 * @param {[number, number]} radii
 * @param {number} angle From the x axis to the first radius, in radians.
 * @returns {Stroke} A closed polyline.
 */
export function createEllipse([centreX, centreY], [firstRadius, secondRadius], angle) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return Array.from({ length: ELLIPSE_SEGMENT_COUNT + 1 }, (_, index) => {
    const phase = (2 * Math.PI * index) / ELLIPSE_SEGMENT_COUNT;
    const x = firstRadius * Math.cos(phase);
    const y = secondRadius * Math.sin(phase);
    return [centreX + x * cos - y * sin, centreY + x * sin + y * cos];
  });
}

/**
 * Each shape tool's stroke, from the end points of a drag.
 * @type {Record<string, (start: Point, end: Point) => Stroke>}
 */
export const SHAPE_BUILDERS = {
  line: (start, end) => [start, end],
  rectangle: (start, end) => [start, [end[0], start[1]], end, [start[0], end[1]], start],
  ellipse: (start, end) =>
    createEllipse(interpolatePoints(start, end, 0.5), [(end[0] - start[0]) / 2, (end[1] - start[1]) / 2], 0),
};

/** The small circle that a tap leaves. @param {Point} centre */
export const createDot = (centre) =>
  createEllipse(centre, [DOT_RADIUS, DOT_RADIUS], 0).filter((_, index) => index % (ELLIPSE_SEGMENT_COUNT / 8) === 0);

/** The nearest point of the pad. @param {Point} point @returns {Point} */
export const clampPoint = ([x, y]) => [Math.min(Math.max(x, 0), 1), Math.min(Math.max(y, 0), 1)];

/** Return the sections of `strokes` that are inside the pad, rounded to the grid. @param {Stroke[]} strokes */
export function clipStrokes(strokes) {
  /** @param {Point} point @returns {Point} */
  const roundPoint = ([x, y]) => [Math.round(x * GRID_SIZE) / GRID_SIZE, Math.round(y * GRID_SIZE) / GRID_SIZE];
  return strokes.flatMap(clipStroke).map((stroke) => stroke.map((point) => roundPoint(clampPoint(point))));
}

/** The Liang-Barsky algorithm, applied to each segment. @param {Stroke} stroke @returns {Stroke[]} */
function clipStroke(stroke) {
  /** @type {Stroke[]} */
  const sections = [];
  let isConnected = false;
  for (const [index, end] of stroke.slice(1).entries()) {
    const start = stroke[index];
    let entry = 0;
    let exit = 1;
    for (const axis of [0, 1]) {
      const delta = end[axis] - start[axis];
      if (delta === 0) {
        if (start[axis] < 0 || start[axis] > 1) exit = -1;
        continue;
      }
      const crossings = [-start[axis] / delta, (1 - start[axis]) / delta];
      entry = Math.max(entry, Math.min(...crossings));
      exit = Math.min(exit, Math.max(...crossings));
    }
    const isInside = entry < exit;
    if (isInside) {
      if (!isConnected) sections.push([interpolatePoints(start, end, entry)]);
      sections[sections.length - 1].push(interpolatePoints(start, end, exit));
    }
    isConnected = isInside && exit === 1;
  }
  return sections;
}

/** Remove the points that do not change the shape of `stroke` (Douglas-Peucker). @param {Stroke} stroke @returns {Stroke} */
export function simplifyStroke(stroke) {
  const start = stroke[0];
  const end = stroke[stroke.length - 1];
  let farthestIndex = 0;
  let maxDistance = SIMPLIFICATION_TOLERANCE;
  for (const [index, point] of stroke.entries()) {
    const distance = computeSegmentDistance(point, start, end);
    if (distance > maxDistance) [farthestIndex, maxDistance] = [index, distance];
  }
  if (farthestIndex === 0) return [start, end];
  return [
    ...simplifyStroke(stroke.slice(0, farthestIndex + 1)),
    ...simplifyStroke(stroke.slice(farthestIndex)).slice(1),
  ];
}

/** @param {Point} point @param {Point} start @param {Point} end */
function computeSegmentDistance(point, start, end) {
  const dotProduct = (point[0] - start[0]) * (end[0] - start[0]) + (point[1] - start[1]) * (end[1] - start[1]);
  const fraction = dotProduct / Math.max(computeDistance(start, end), MIN_EXTENT) ** 2;
  return computeDistance(point, interpolatePoints(start, end, Math.min(Math.max(fraction, 0), 1)));
}

/** Insert points so that no segment is longer than `maxLength`. @param {Stroke} stroke @param {number} maxLength */
export function subdivideStroke(stroke, maxLength) {
  return stroke.flatMap((point, index) => {
    if (index === 0) return [point];
    const previous = stroke[index - 1];
    const segmentCount = Math.ceil(computeDistance(previous, point) / maxLength);
    return Array.from({ length: segmentCount }, (_, step) =>
      interpolatePoints(previous, point, (step + 1) / segmentCount),
    );
  });
}

/** Remove the sections of `strokes` within `ERASER_RADIUS` of `path`. @param {Stroke[]} strokes @param {Stroke} path */
export function eraseAlongPath(strokes, path) {
  const eraserPositions = subdivideStroke(path, ERASER_RADIUS / 2);
  /** @param {Point} point */
  const isErased = (point) => eraserPositions.some((position) => computeDistance(position, point) < ERASER_RADIUS);
  return strokes.flatMap((stroke) => {
    const points = subdivideStroke(stroke, ERASER_RADIUS / 4);
    if (!points.some(isErased)) return [stroke];
    /** @type {Stroke[]} */
    const sections = [[]];
    for (const point of points) {
      if (isErased(point)) sections.push([]);
      else sections[sections.length - 1].push(point);
    }
    return sections.filter((section) => section.length > 1).map(simplifyStroke);
  });
}
