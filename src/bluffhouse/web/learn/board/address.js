// All that is on an analysis board stands in its address.

import { api, Refused } from "../../ui/api.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

/**
 * @typedef {{ moves: string[], mix: Record<string, number> }} Lock
 * @typedef {import("shapes").Opening & { rivals?: (string | null)[], locks?: Lock[] }} Setup
 */

/** It ends in a letter, since chat programs cut other signs off a link. @param {Setup} setup */
export function addressOf(setup) {
  const bytes = String.fromCharCode(...new TextEncoder().encode(JSON.stringify(setup)));
  return `#/board/${btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}/x`;
}

/** @param {string} packed @returns {Setup} */
export function setupIn(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    return { moves: [], at: 0, ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    throw new Refused({ code: "board.cut", params: {} });
  }
}

/** @param {string} record @param {number} ply */
export function boardButton(record, ply) {
  const onclick = async () => {
    location.hash = addressOf(await api("POST", "boards", { body: { record, ply } }));
  };
  return h("button", { onclick }, t("board.open"));
}
