// The offer to train the solver for house rules, and how far that has got.

import { api, Refused, Resource } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { loadFailure } from "../ui/panels.js";
import { t } from "../ui/text.js";

const POLL_MS = 2000;

/** The server's training for one set of house rules, which can be started and cancelled. */
export class Training {
  /** @type {{ state: string, done: number }} */
  progress = { state: "trained", done: 1 };
  #wasUntrained = false;
  #poll = 0;

  /** @param {{ name: string, players: number, rules: Params }} game @param {() => unknown} [ontrained] */
  constructor({ name, players, rules }, ontrained) {
    this.body = { game: name, players, rules };
    this.ontrained = ontrained;
    const onload = (/** @type {Training["progress"]} */ progress) => this.#take(progress);
    this.status = new Resource("training", (request) => this.#requestProgress(request), { onload });
  }

  /** Ask how far the training has got. Rules that the solver refuses need no offer. @param {Requester} request */
  async #requestProgress(request) {
    try {
      return await request("POST", "trainings", { body: this.body });
    } catch (error) {
      if (error instanceof Refused && error.status === 422) return this.progress;
      throw error;
    }
  }

  /** Keep the server's news of the training, and ask again soon while it goes on. @param {Training["progress"]} progress */
  #take(progress) {
    this.progress = progress;
    if (progress.state === "trained" && this.#wasUntrained) this.ontrained?.();
    this.#wasUntrained ||= progress.state !== "trained";
    if (progress.state === "training") this.#poll = setTimeout(() => this.status.reload(), POLL_MS);
  }

  /** Start the training or cancel it. @param {{ start: true } | { cancel: true }} order */
  async #send(order) {
    const progress = await api("POST", "trainings", { body: { ...this.body, ...order } });
    clearTimeout(this.#poll);
    this.status.cancel();
    this.#take(progress);
  }

  /** Draw the offer, the progress with a way to cancel, or the news that it is done. */
  view() {
    const { state, done } = this.progress;
    if (this.status.error) return loadFailure(this.status);
    if (state === "trained") return this.#wasUntrained && h("p.note", { role: "status" }, t("training.trained"));
    if (state === "training") {
      return [
        h("label.field", t("training.busy"), h("progress", { value: done })),
        h("button", { key: "cancel", onclick: () => this.#send({ cancel: true }) }, t("cancel")),
      ];
    }
    return [
      h("p.small", t(`training.${state}`, this.body)),
      h("button", { onclick: () => this.#send({ start: true }) }, t("training.start")),
    ];
  }
}
