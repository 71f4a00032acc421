/** The measures and metadata of a part. */

import { createElement, createWrappingText } from "../../dom.js";
import { formatFieldName, formatMeasurement, formatPercentage, formatSize } from "../../formatting.js";
import { hasGeometry, isDrawing } from "../parts.js";

/** @param {Part} part @returns {[label: string, value: string][]} */
export function listProperties(part) {
  const measures = hasGeometry(part) && {
    Size: formatSize(part),
    Area: `${formatMeasurement(part.area)} mm²`,
    Volume: part.volume !== null && `${formatMeasurement(part.volume)} mm³`,
  };
  const entries = [
    ...Object.entries(part.metadata).map(([name, value]) => [formatFieldName(name), value]),
    ...Object.entries(measures),
    ["No geometry", !isDrawing(part) && part.geometry_error],
  ];
  return /** @type {[string, string][]} */ (entries.filter(([, value]) => value));
}

/** @param {Part} part */
export function createPropertyList(part) {
  const classSuffix = part.predicted ? ` (predicted, ${formatPercentage(part.probability ?? 0)})` : "";
  const rows = [
    ["Path", part.location],
    ...listProperties(part),
    ...(part.class ? [["Class", part.class + classSuffix]] : []),
  ];
  const items = rows.flatMap(([label, value]) => [
    createElement("dt", {}, label),
    createElement("dd", {}, createValue(value)),
  ]);
  return createElement("dl", { className: "properties" }, ...items);
}

/** Only HTTP and HTTPS URLs become links, so that metadata cannot run a script. @param {string} value */
function createValue(value) {
  const text = createWrappingText(value);
  return /^https?:\/\//i.test(value)
    ? createElement("a", { href: value, target: "_blank", rel: "noreferrer" }, text)
    : text;
}
