// Labelled form controls.

import { h } from "./dom.js";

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

/**
 * A refused number goes back to the one that holds.
 * @param {number} value @param {[number, number]} range @param {(value: number) => unknown} change @param {Params} [props]
 */
export function numberInput(value, [min, max], change, props) {
  const onchange = async (/** @type {Event} */ event) => {
    const input = inputOf(event);
    try {
      await change(input.value === "" ? Number.NaN : Number(input.value));
    } catch (error) {
      input.value = String(value);
      throw error;
    }
  };
  return h("input", { type: "number", inputmode: "numeric", min, max, value: String(value), onchange, ...props });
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
    if (form.ariaBusy || !input.value.trim()) return;
    form.ariaBusy = "true";
    try {
      await submit(input.value.trim());
      input.value = "";
    } finally {
      form.ariaBusy = null;
    }
  };
  const input = h("input", { type: "text", "aria-label": label, placeholder: label, autocomplete: "off", ...props });
  return h("form.line", { onsubmit }, input, h("button.primary", action));
}
