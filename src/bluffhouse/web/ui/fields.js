// Labelled form controls.

import { Refused } from "./api.js";
import { h } from "./dom.js";
import { isVisible } from "./names.js";
import { t } from "./text.js";

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * @template T
 * @param {string} label @param {T} value @param {[T, string][]} options @param {(value: T) => unknown} change
 */
export function select(label, value, options, change) {
  const onchange = (/** @type {Event} */ event) => change(options[Number(inputOf(event).value)][0]);
  const chosen = String(options.findIndex(([option]) => option === value));
  const items = options.map(([, text], index) => h("option", { value: String(index) }, text));
  return h("label.field", h("span", label), h("select", { value: chosen, onchange }, items));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function toggle(label, checked, change) {
  const onchange = (/** @type {Event} */ event) => change(inputOf(event).checked);
  return h("label.field", h("span", label), h("input", { type: "checkbox", checked, onchange }));
}

/** The number that was last refused, and why. */
let fault = { label: "", text: "" };

/** Why the number with one of these labels was refused, to stand beside it. @param {...string} labels */
export const faultIn = (...labels) => labels.includes(fault.label) && h("p.fault", { role: "alert" }, fault.text);

/**
 * A refused number goes back to the one that holds. The rules name a key, and the form puts its label there.
 * @param {string} label @param {number} value @param {[number, number]} range @param {(value: number) => unknown} change
 */
export function numberInput(label, value, [min, max], change) {
  const onchange = async (/** @type {Event} */ event) => {
    const input = inputOf(event);
    const typed = input.value;
    if (fault.label === label) fault = { label: "", text: "" };
    try {
      await change(input.valueAsNumber);
    } catch (error) {
      if (input.value === typed) input.value = String(value);
      if (!(error instanceof Refused && error.reason.params.key)) throw error;
      const { code, params } = error.reason;
      const isRange = code === "error.range" || typed === "";
      fault = { label, text: t(isRange ? "rules.range" : code, { low: min, high: max, ...params, key: label }) };
    }
  };
  const props = { type: "number", inputmode: "numeric", min, max, value: String(value), onchange };
  return h("input", { ...props, "aria-label": label, "aria-invalid": fault.label === label });
}

/** @param {string} label @param {(file: File) => unknown} open */
export function filePicker(label, open) {
  const onchange = (/** @type {Event} */ event) => {
    const [file] = inputOf(event).files ?? [];
    inputOf(event).value = "";
    return file && open(file);
  };
  return h("label.button", label, h("input.unseen", { type: "file", onchange }));
}

/**
 * One line of text with a button. The text stays until it has been taken.
 * @param {string} label @param {string} action @param {(text: string) => unknown} submit @param {Params} [props]
 */
export function lineForm(label, action, submit, props) {
  const onsubmit = async (/** @type {Event} */ event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const input = /** @type {HTMLInputElement} */ (form.elements[0]);
    const typed = input.value;
    if (!isVisible(typed)) {
      input.setCustomValidity(t("blank"));
      return input.reportValidity();
    }
    await submit(typed.trim());
    if (input.value.startsWith(typed)) input.value = input.value.slice(typed.length);
  };
  const oninput = (/** @type {Event} */ event) => inputOf(event).setCustomValidity("");
  const input = h("input", {
    type: "text",
    dir: "auto",
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    oninput,
    ...props,
  });
  return h("form.line", { onsubmit }, input, h("button.primary", action));
}
