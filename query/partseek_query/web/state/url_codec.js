/** Converting the page's state to and from a URL fragment, which browsers never send to a server. */

import { GRID_SIZE } from "../sketch/geometry.js";
import { selectValidFilters } from "./filters.js";
import * as limits from "./limits.js";

export const PAGE_SIZE = 24;
export const MAX_RESULT_COUNT = 600;

/** @type {PageState} */
export const DEFAULT_STATE = {
  view: "search",
  mode: "sketch",
  sketches: [[]],
  upload: "",
  unit: "mm",
  inputType: "auto",
  crop: [],
  sheetViews: [],
  like: "",
  likeId: "",
  holeIds: [],
  faceIds: [],
  holes: "",
  description: "",
  words: "",
  filters: {},
  classes: [],
  relevant: [],
  irrelevant: [],
  top: PAGE_SIZE,
  part: "",
  compare: [],
};

/** The input fields of each mode. The URL holds only those of the current mode. @type {Record<Mode, StateKey[]>} */
const KEYS_BY_MODE = {
  sketch: ["sketches"],
  file: ["upload", "unit", "inputType", "crop", "sheetViews"],
  part: ["like", "likeId", "holeIds", "faceIds"],
  holes: ["holes"],
  description: ["description"],
};
const INPUT_KEYS = Object.values(KEYS_BY_MODE).flat();
const STATE_KEYS = /** @type {StateKey[]} */ (Object.keys(DEFAULT_STATE));
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const ENCODED_POINT = /[\w-]{4}/g;
const OPERAND = /^(part|upload:\w+):./s;
const BOX_COORDINATE_COUNT = 4;

/**
 * Converts a value to and from the values of a repeated URL parameter. Invalid input decodes to a valid value.
 * @template Value @typedef {{encode(value: Value): string[], decode(texts: string[]): Value}} Codec
 */

/** @type {Codec<string>} */
const TEXT = { encode: (text) => [text], decode: ([text]) => text };
/** @type {Codec<string[]>} */
const NAME_LIST = {
  encode: (names) => names,
  decode: (names) => [...new Set(names)].filter((name) => name && name.length <= limits.MAX_NAME_LENGTH),
};

/** @param {number} maxLength @returns {Codec<string>} */
const createTextCodec = (maxLength) => ({ encode: TEXT.encode, decode: ([text]) => text.slice(0, maxLength) });

/** @param {number[]} numbers */
const encodeNumbers = (numbers) => [numbers.join("_")];

/** @param {number} maxCount @returns {Codec<number[]>} */
const createIdListCodec = (maxCount) => ({
  encode: encodeNumbers,
  decode: ([text]) => [...new Set(text.match(/(?<=^|_)\d{1,9}(?=_|$)/g)?.map(Number))].slice(0, maxCount),
});

/** @template {string} Choice @param {Choice[]} choices The first is the default. @returns {Codec<Choice>} */
const createChoiceCodec = (...choices) => ({
  encode: TEXT.encode,
  decode: ([text]) => choices.find((choice) => choice === text) ?? choices[0],
});

/** @type {{[Key in StateKey]: Codec<PageState[Key]>}} */
const CODECS = {
  view: createChoiceCodec("search", "standardisation"),
  mode: createChoiceCodec("sketch", "file", "part", "holes", "description"),
  sketches: {
    encode: (sketches) => sketches.map(encodeSketch),
    decode: (texts) => (texts.length === 1 ? texts : [texts[0], texts[1], texts[2] ?? ""]).map(decodeSketch),
  },
  upload: TEXT,
  unit: createChoiceCodec("mm", "cm", "m", "in"),
  inputType: createChoiceCodec("auto", "sketch", "drawing", "photo"),
  crop: { encode: encodeNumbers, decode: ([text]) => decodeCropBoxes(text) },
  sheetViews: createIdListCodec(limits.MAX_SHEET_VIEW_COUNT),
  like: createTextCodec(limits.MAX_NAME_LENGTH),
  likeId: TEXT,
  holeIds: createIdListCodec(limits.MAX_FEATURE_COUNTS.holeIds),
  faceIds: createIdListCodec(limits.MAX_FEATURE_COUNTS.faceIds),
  holes: TEXT,
  description: createTextCodec(limits.MAX_TEXT_LENGTH),
  words: createTextCodec(limits.MAX_TEXT_LENGTH),
  filters: {
    encode: (filters) => Object.entries(filters).map(([name, value]) => `${name}=${value}`),
    decode: (texts) => selectValidFilters(texts.map((text) => text.split(/=(.*)/s, 2))),
  },
  classes: { encode: NAME_LIST.encode, decode: (names) => NAME_LIST.decode(names).slice(0, limits.MAX_CLASS_COUNT) },
  relevant: NAME_LIST,
  irrelevant: NAME_LIST,
  top: {
    encode: (count) => [String(count)],
    decode: ([text]) => Math.min(Math.max(Number.parseInt(text, 10) || 0, PAGE_SIZE), MAX_RESULT_COUNT),
  },
  part: createTextCodec(limits.MAX_NAME_LENGTH),
  compare: { encode: NAME_LIST.encode, decode: (texts) => texts.filter((text) => OPERAND.test(text)).slice(0, 2) },
};

/** @param {StateKey} key @param {Mode} mode */
const isKeyInUrl = (key, mode) => !INPUT_KEYS.includes(key) || KEYS_BY_MODE[mode].includes(key);

/** Return "#" and the fields that differ from their defaults, or "" if none does. @param {PageState} state */
export function encodeState(state) {
  const parameters = new URLSearchParams();
  for (const key of STATE_KEYS.filter((key) => isKeyInUrl(key, state.mode))) {
    const texts = encodeField(state, key);
    const isDefault = JSON.stringify(texts) === JSON.stringify(encodeField(DEFAULT_STATE, key));
    if (!isDefault) for (const text of texts) parameters.append(key, text);
  }
  if (state.mode === "part") parameters.delete("mode"); // `like` implies it.
  return parameters.size ? `#${String(parameters).replaceAll("%2F", "/")}` : "";
}

/**
 * @param {string} fragment
 * @param {PageState} previous Supplies the inputs of the other modes.
 * @returns {PageState}
 */
export function decodeState(fragment, previous) {
  const parameters = new URLSearchParams(fragment.slice(1));
  /** @template {StateKey} Key @param {Key} key @returns {PageState[Key]} */
  const decodeField = (key) => (parameters.has(key) ? CODECS[key].decode(parameters.getAll(key)) : DEFAULT_STATE[key]);
  const mode = parameters.get("like") ? "part" : decodeField("mode");
  const entries = STATE_KEYS.filter((key) => isKeyInUrl(key, mode)).map((key) => [key, decodeField(key)]);
  return resolveConflicts({ ...previous, ...Object.fromEntries(entries), mode });
}

/** Apply the limits that involve several fields. @param {PageState} state @returns {PageState} */
function resolveConflicts(state) {
  const { mode, holeIds, faceIds } = state;
  const relevant = state.relevant.slice(0, limits.getMaxVoteCount("relevant", mode));
  const irrelevant = state.irrelevant
    .filter((reference) => !relevant.includes(reference))
    .slice(0, limits.getMaxVoteCount("irrelevant", mode));
  return { ...state, relevant, irrelevant, faceIds: holeIds.length ? [] : faceIds };
}

/** @param {string} text @returns {number[]} Nothing unless every box is valid. */
function decodeCropBoxes(text) {
  const coordinates = text.split("_").map(Number);
  const boxCount = Math.ceil(coordinates.length / BOX_COORDINATE_COUNT);
  const boxes = Array.from({ length: boxCount }, (_, index) =>
    coordinates.slice(index * BOX_COORDINATE_COUNT, (index + 1) * BOX_COORDINATE_COUNT),
  );
  /** @param {number[]} box */
  const isValid = ([left, top, right, bottom]) =>
    0 <= left && left < right && right <= 1 && 0 <= top && top < bottom && bottom <= 1;
  return boxCount <= limits.MAX_IMAGE_COUNT && boxes.every(isValid) ? coordinates : [];
}

/** @template {StateKey} Key @param {PageState} state @param {Key} key */
const encodeField = (state, key) => CODECS[key].encode(state[key]);

/** Two base-64 digits per coordinate, and "." between strokes. @param {Sketch} sketch */
function encodeSketch(sketch) {
  /** @param {number} coordinate */
  const encodeCoordinate = (coordinate) => {
    const gridIndex = Math.round(coordinate * GRID_SIZE);
    return DIGITS[Math.floor(gridIndex / DIGITS.length)] + DIGITS[gridIndex % DIGITS.length];
  };
  return sketch.map((stroke) => stroke.flat().map(encodeCoordinate).join("")).join(".");
}

/** @param {string} text @returns {Sketch} */
function decodeSketch(text) {
  /** @param {string} high @param {string} low */
  const decodeCoordinate = (high, low) =>
    Math.min((DIGITS.indexOf(high) * DIGITS.length + DIGITS.indexOf(low)) / GRID_SIZE, 1);
  /** @param {string} digits @returns {Point} */
  const decodePoint = (digits) => [decodeCoordinate(digits[0], digits[1]), decodeCoordinate(digits[2], digits[3])];
  const strokes = text.split(".").map((stroke) => (stroke.match(ENCODED_POINT) ?? []).map(decodePoint));
  return strokes.filter((stroke) => stroke.length > 1);
}
