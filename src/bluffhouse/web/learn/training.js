// The offer to train the solver for house rules, and how far that has got.

import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { t } from "../ui/text.js";

const POLL = 2000;

export class Training {
  state = "trained";
  done = 0;
  wasUntrained = false;
  isShown = true;

  /** @param {{ name: string, players: number, rules: Params }} game @param {() => unknown} [ontrained] */
  constructor({ name, players, rules }, ontrained) {
    this.body = { game: name, players, rules };
    this.ontrained = ontrained;
    this.ask().catch(() => {}); // Rules that are refused need no offer.
  }

  async ask(start = false) {
    Object.assign(this, await api("POST", "trainings", { body: { ...this.body, start } }));
    if (this.state === "trained" && this.wasUntrained) this.ontrained?.();
    this.wasUntrained ||= this.state !== "trained";
    this.isShown = false;
    if (this.state === "training") setTimeout(() => this.isShown && this.ask(), POLL);
    redraw();
  }

  view() {
    this.isShown = true;
    if (this.state === "trained") return this.wasUntrained && h("p.note", { role: "status" }, t("training.trained"));
    if (this.state === "training") return h("label.field", t("training.busy"), h("progress", { value: this.done }));
    return [
      h("p.small", t(`training.${this.state}`, this.body)),
      h("button", { onclick: () => this.ask(true) }, t("training.start")),
    ];
  }
}
