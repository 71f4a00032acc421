/** The filter bar. Each control's name is a key of `PageState.filters`, and a filter that is set is always visible. */

import {
  createButton,
  createElement,
  createMutedText,
  createTextButton,
  getElement,
  listenForEdits,
  replaceContent,
} from "../../dom.js";
import { formatFieldName } from "../../formatting.js";
import { getVault } from "../../service/vault.js";
import { refineSearch } from "../../state/actions.js";
import { DEFAULT_TOLERANCE_PERCENTAGE, parseFieldFilterName, TOLERANCE_PERCENTAGES } from "../../state/filters.js";
import { MAX_TEXT_LENGTH } from "../../state/limits.js";
import { convertQueryFilter, getQueryKind, isFilterApplicable } from "../../state/query.js";
import { getState, watchState } from "../../state/store.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** The fields that a wide window shows before the bar is expanded. */
const PRIMARY_FIELDS = ["material", "status"];
const FREE_TEXT_FIELDS = ["part_number", "description", "link"];

const form = getElement("filters");
const expandButton = createButton("filter", "Filters", () => {
  expandButton.ariaExpanded = String(form.classList.toggle("is-expanded"));
});
expandButton.ariaExpanded = "false";
expandButton.className = "expand-filters";
const clearButton = createTextButton("Clear filters", () => {
  refineSearch({ filters: {} });
  expandButton.focus();
});

/** @param {ParentNode} container */
const listControls = (container) => /** @type {Control[]} */ ([...container.querySelectorAll("input, select")]);

/** @param {string} name @param {string} ariaLabel @param {string} placeholder */
const createTextControl = (name, ariaLabel, placeholder) =>
  createElement("input", { name, ariaLabel, placeholder, maxLength: MAX_TEXT_LENGTH, size: 7 });

/** @param {string} name @param {string} ariaLabel @param {[value: string, text: string][]} choices */
function createSelectControl(name, ariaLabel, choices) {
  return createElement("select", { name, ariaLabel }, ...choices.map(([value, text]) => new Option(text, value)));
}

/** @param {string} label @param {(Node | string)[]} controls */
function createFilter(label, ...controls) {
  const error = createElement("span", { className: "error-text", role: "alert" });
  return createElement("div", { className: "filter" }, createMutedText(label), ...controls, error);
}

/** @param {string} name @param {string} label @param {string} value Of the filter while the box is checked. */
const createCheckboxFilter = (name, label, value = "true") =>
  createElement("label", { className: "filter" }, createElement("input", { type: "checkbox", name, value }), label);

/** @param {string} field @param {string} operation @param {Facet} [facet] Absent if the vault lacks the field. */
function createFieldFilter(field, operation, facet) {
  const label = formatFieldName(field);
  const values = Object.entries(facet?.values ?? {});
  if (operation === "is") {
    /** @type {[string, string][]} */
    const choices = values.map(([value, count]) => [value, `${value} (${count})`]);
    return createFilter(label, createSelectControl(`is.${field}`, label, [["", "any"], ...choices]));
  }
  if (operation === "contains") {
    const input = createTextControl(`contains.${field}`, `${label} contains`, "contains");
    const suggestions = createElement("datalist", { id: `values-${encodeURIComponent(field)}` });
    suggestions.append(...values.map(([value]) => new Option("", value)));
    input.setAttribute("list", suggestions.id);
    return createFilter(label, input, suggestions);
  }
  const [minimum, maximum] = facet?.span ?? ["", ""];
  const lower = createTextControl(`min.${field}`, `${label} from`, String(minimum));
  return createFilter(label, lower, "to", createTextControl(`max.${field}`, `${label} to`, String(maximum)));
}

/** A range for a number, a list if the facet has all of the field's values, and otherwise text. @param {Facet} facet */
function selectOperation({ name, distinct, values, span }) {
  if (span) return "min";
  return distinct === Object.keys(values).length && !FREE_TEXT_FIELDS.includes(name) ? "is" : "contains";
}

function buildFilters() {
  const { facets, snapshot } = getVault();
  const [primaryFieldFilters, otherFieldFilters] = [true, false].map((isPrimary) =>
    facets
      .filter(({ name }) => PRIMARY_FIELDS.includes(name) === isPrimary)
      .map((facet) => createFieldFilter(facet.name, selectOperation(facet), facet)),
  );
  /** @type {[string, string][]} */
  const tolerances = TOLERANCE_PERCENTAGES.map((percentage) => [
    percentage === DEFAULT_TOLERANCE_PERCENTAGE ? "" : percentage,
    `mm ± ${percentage}%`,
  ]);
  const kinds = Object.entries({ "": "all", model: "models", drawing: "drawings" });
  const kindFilter = createFilter("Show", createSelectControl("kind", "Show", kinds));
  const latestFilter = createCheckboxFilter("latest", "Latest revision only");
  const hasRevisions = ["part_number", "revision"].every((field) => facets.some(({ name }) => name === field));
  kindFilter.classList.toggle("is-unavailable", !snapshot.drawings);
  latestFilter.classList.toggle("is-unavailable", !hasRevisions);

  const secondaryFilters = [
    latestFilter,
    createCheckboxFilter("mirror", "No mirror images", "false"),
    createFilter("Hole Ø", createTextControl("hole", "Hole diameter", "mm")),
    ...otherFieldFilters,
  ];
  for (const filter of secondaryFilters) filter.classList.add("is-secondary");
  replaceContent(
    form,
    expandButton,
    createFilter(
      "Size",
      createTextControl("size", "Size", "40 × 20"),
      createSelectControl("tolerance", "Tolerance", tolerances),
    ),
    createCheckboxFilter("same_size", "Same size"),
    createCheckboxFilter("mates", "Any diameters"),
    kindFilter,
    ...primaryFieldFilters,
    ...secondaryFilters,
    clearButton,
  );
}

/** @param {Control} control @param {string} value */
function setControlValue(control, value) {
  if (control instanceof HTMLSelectElement) {
    if (![...control.options].some((option) => option.value === value)) control.add(new Option(value, value));
  } else if (control.type === "checkbox") {
    control.checked = value === control.value;
    return;
  }
  if (control.value !== value) control.value = value;
}

/** @param {Control} control */
const getControlValue = (control) =>
  control instanceof HTMLInputElement && control.type === "checkbox" && !control.checked ? "" : control.value;

/** @param {PageState} state */
function showFilterValues(state) {
  // A link, or an earlier snapshot, may have a filter that this vault does not offer.
  for (const name of Object.keys(state.filters)) {
    const fieldFilter = parseFieldFilterName(name);
    if (fieldFilter && !listControls(form).some((control) => control.name === name)) {
      const filter = createFieldFilter(fieldFilter.field, fieldFilter.operation);
      filter.classList.add("is-unavailable");
      clearButton.before(filter);
    }
  }
  for (const filter of form.querySelectorAll(".filter")) {
    const controls = listControls(filter);
    const errors = controls.map((control) => {
      const value = state.filters[control.name] ?? "";
      const error = value && convertQueryFilter(control.name, state).error;
      setControlValue(control, value);
      control.ariaInvalid = String(Boolean(error));
      return error;
    });
    const error = errors.find(Boolean);
    filter.querySelector(".error-text")?.replaceChildren(error ? `Not applied: ${error}` : "");
    filter.classList.toggle(
      "is-set",
      controls.some(({ name }) => name !== "tolerance" && name in state.filters),
    );
    filter.toggleAttribute("hidden", !isFilterApplicable(controls[0].name, state));
  }
  clearButton.hidden = !form.querySelector(".is-set:not([hidden])");
}

form.onsubmit = (event) => event.preventDefault();
listenForEdits(form, () => {
  const previous = getState().filters;
  const entries = listControls(form).map((control) => [control.name, getControlValue(control)]);
  const filters = Object.fromEntries(entries.filter(([, value]) => value.trim()));
  const changedName = entries.map(([name]) => name).find((name) => filters[name] !== previous[name]);
  if (!changedName) return;
  // The service takes the size either from the filter or from the query.
  if (changedName === "size") delete filters.same_size;
  if (changedName === "same_size") delete filters.size;
  refineSearch({ filters }, `filter ${changedName}`);
});

const selectAvailableFilters = () => [getVault().facets, getVault().snapshot.drawings];
watchState(selectAvailableFilters, buildFilters);
watchState((state) => [state.filters, getQueryKind(state), selectAvailableFilters()], showFilterValues);
