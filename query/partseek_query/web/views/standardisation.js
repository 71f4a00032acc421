/** The groups of identical and nearly identical parts that have different part numbers. */

import { createBlock, createElement, createList, createMutedText, getElement, replaceContent } from "../dom.js";
import {
  formatCount,
  formatDate,
  formatLength,
  formatMetadataSummary,
  formatPartName,
  formatSize,
} from "../formatting.js";
import { fetchStandardisation } from "../service/api.js";
import { getVaultVersion } from "../service/vault.js";
import { createPartOperand } from "../state/actions.js";
import { getReference } from "../state/links.js";
import { getState, navigate, restoreScrollPosition, watchState } from "../state/store.js";
import { MAX_RESULT_COUNT, PAGE_SIZE } from "../state/url_codec.js";
import { createErrorMessage } from "./messages.js";
import { createCompareButton, createPathLink, createThumbnail } from "./parts.js";

/** @typedef {Schemas["StandardisationMember"]} Member */

const section = getElement("standardisation-view");

/** @param {Schemas["Money"]} money */
const formatMoney = ({ amount, currency }) =>
  `${amount.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })} ${currency ?? ""}`.trim();

/** @param {Member} member @param {Member} preferred @param {string} reason Why `preferred` is preferred. */
function createMemberItem(member, preferred, reason) {
  const isPreferred = member === preferred;
  const deviation =
    member.relation === "near" ? `Differs by ${formatLength(member.max_deviation_mm ?? 0)}` : "Identical";
  const usage = member.used_in.length ? `used in ${formatCount(member.used_in.length, "assembly", "assemblies")}` : "";
  const facts = [formatMetadataSummary(member), formatSize(member), usage].filter(Boolean).join(" · ");
  const [firstOperand, secondOperand] = [preferred, member].map((part) => createPartOperand(getReference(part)));
  return [
    createThumbnail(member.part),
    createBlock("", createPathLink(member), createMutedText(facts)),
    createBlock(
      "",
      createElement("strong", {}, isPreferred ? "Preferred" : deviation),
      ...(isPreferred ? [reason] : member.differences).map((text) => createMutedText(text)),
      ...member.conflicts.map((conflict) => createElement("span", { className: "error-text" }, conflict)),
      member.saving ? createElement("span", {}, `Saves ${formatMoney(member.saving)}`) : null,
    ),
    !isPreferred && createCompareButton(formatPartName(member), firstOperand, secondOperand),
  ];
}

/** @param {Schemas["StandardisationGroup"]} group */
function createGroup({ rank, kind, reason, saving, is_saving_complete, members }) {
  const title = `${rank}. ${members.length} ${kind === "identical" ? "identical" : "nearly identical"} parts`;
  const savingText = saving && `Saves ${is_saving_complete ? "" : "at least "}${formatMoney(saving)}`;
  return createElement(
    "article",
    {},
    createElement("h3", {}, title, savingText && createElement("span", { className: "badge" }, savingText)),
    createList(
      members.map((member) => createMemberItem(member, members[0], reason)),
      "members",
    ),
  );
}

/** @param {Schemas["Standardisation"]} report */
function createSummary({ analysed, criteria, formula, group_count, replaceable_count, savings }) {
  if (!analysed) {
    const command = createElement("code", {}, "partseek standardize");
    return [createElement("p", {}, "This vault has not been analysed yet. An administrator can run ", command, ".")];
  }
  const totals = [
    formatCount(group_count, "group"),
    `${formatCount(replaceable_count, "part")} could be replaced`,
    ...savings.map((saving) => `saving ${formatMoney(saving)}`),
  ];
  return [
    createElement("p", { className: "totals" }, totals.join(" · ")),
    createElement("p", { className: "muted" }, `Analysed ${formatDate(analysed)}. ${criteria}`),
    createElement(
      "p",
      { className: "muted" },
      savings.length ? formula : "No saving is shown without costs and quantities.",
    ),
  ];
}

/** @param {number} groupCount */
function createShowMoreButton(groupCount) {
  const onclick = () => navigate({ top: getState().top + PAGE_SIZE }, { replacesEntry: true, keepsScroll: true });
  const isAvailable = getState().top < Math.min(groupCount, MAX_RESULT_COUNT);
  return isAvailable && createElement("button", { type: "button", className: "show-more", onclick }, "Show more");
}

watchState(
  ({ view, top }) => view === "standardisation" && [top, getVaultVersion()],
  async ({ view, top }, signal) => {
    if (view !== "standardisation") return section.replaceChildren();
    if (!section.hasChildNodes()) section.append(createBlock("placeholder"));
    const report = await fetchStandardisation(top, signal);
    replaceContent(
      section,
      createElement("h2", {}, "Parts that could share one part number"),
      ...createSummary(report),
      ...report.groups.map(createGroup),
      createShowMoreButton(report.group_count),
    );
    restoreScrollPosition();
  },
  (error, retry) => section.replaceChildren(createErrorMessage(error, retry)),
);
