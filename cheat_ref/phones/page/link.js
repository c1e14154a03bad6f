// The line to the laptop. Taps go up it one at a time, and each view says what became of the last.

import { drawn, holdMoves } from "./buttons.js";
import { $, say, showNotice } from "./dom.js";
import { posted } from "./posting.js";
import { nextNumber, opened, recalled, remember, sealed } from "./sealing.js";
import { listen } from "./stream.js";

/**
 * @typedef {object} Tap
 * @property {Said} body
 * @property {string} words
 * @property {string | undefined} moment none until the tap before it has been answered
 * @property {number} number
 * @property {(answer: Answer) => void} resolve
 */

const UNSEATED = {
  seat: ["This phone has no seat", "Ask whoever has the laptop to type: phone YOUR-NAME"],
  pad: ["This phone is not the pad", "For a new code, type on the laptop: pad"],
};

/** @template {View} V */
export class Link {
  /**
   * `draw` is called for each view, and whenever a tap sets off or is given up.
   * @param {"seat" | "pad"} role @param {(view: V, before: V, isOwnDoing: boolean) => void} draw
   */
  constructor(role, draw) {
    this.role = role;
    this.draw = draw;
    /** @type {import("./sealing.js").Keys} */
    this.keys = recalled(role);
    /** @type {V | null} */
    this.view = null;
    /** @type {Tap[]} */
    this.taps = [];
    this.latest = { run: "", serial: 0 };
    $("too-old").hidden = true;
    $("dismiss").onclick = () => this.report([]);
    this.report(recalled(`${role} lost`) ?? []);
    const unseat = () => showNotice(UNSEATED[role][0], UNSEATED[role][1]);
    if (this.keys) listen(this.keys, (message) => this.receive(message), unseat);
    else if (role === "seat" && recalled("pad")) location.replace("/pad");
    else unseat();
  }

  /** The moves that are on their way. */
  get moves() {
    return this.taps.filter((tap) => tap.words);
  }

  /** @type {Send} */
  send = (body, { words = "", follows = false, moment = undefined } = {}) => {
    const isBehind = Boolean(words && this.moves.length);
    if (isBehind && !follows) {
      say("The last tap is still on its way.", true);
      return Promise.resolve({ ok: false });
    }
    say("");
    return new Promise((resolve) => {
      this.taps.push({
        body,
        words,
        moment: moment ?? (isBehind ? undefined : this.view?.moment),
        number: 0,
        resolve,
      });
      if (this.taps.length === 1) this.sendNext();
      this.redraw();
    });
  };

  async sendNext() {
    const [tap] = this.taps;
    tap.number = nextNumber();
    remember(`${this.role} sent`, tap.words && { number: tap.number, words: tap.words });
    const message = sealed(this.keys.key, "tap", {
      ...tap.body,
      moment: tap.moment,
      number: tap.number,
    });
    const response = await posted(`/play/${this.keys.id}`, message, () => this.taps[0] === tap);
    try {
      if (response?.status === 200) this.receive(response.text);
    } finally {
      if (this.taps[0] === tap) {
        this.settle(null);
        this.redraw();
      }
    }
  }

  /** The first tap is done with. A refusal takes those that were aimed past it too. @param {Answer | null} answer */
  settle(answer) {
    const [tap] = this.taps.splice(0, 1);
    const dropped = answer?.ok || !tap.words ? [] : this.moves;
    this.taps = this.taps.filter((each) => !dropped.includes(each));
    remember(`${this.role} sent`, null);
    if (answer && !answer.ok) say(answer.message ?? "");
    if (!answer && !tap.words) say("The laptop didn't answer.");
    if (!answer && tap.words)
      this.reportLoss(`${tap.words}: that may not have reached the laptop.`);
    if (!answer?.ok) holdMoves();
    for (const each of dropped) {
      this.reportLoss(`${each.words}: that was not sent, since the tap before it failed.`);
      each.resolve({ ok: false });
    }
    if (tap.words && this.moves.length) this.moves[0].moment ??= answer?.moment;
    tap.resolve(answer ?? { ok: false });
    if (this.taps.length) this.sendNext();
  }

  /** @param {string} message */
  receive(message) {
    const { table, own } = opened(this.keys.key, "view", message);
    if (own.run === this.latest.run && own.serial < this.latest.serial) return;
    this.latest = own;
    const isAnswered = this.taps.length > 0 && own.tap >= this.taps[0].number;
    const unsent = !this.view && recalled(`${this.role} sent`); // before the page was loaded again
    if (unsent && own.tap < unsent.number)
      this.reportLoss(`${unsent.words}: that may not have reached the laptop.`);
    if (unsent) remember(`${this.role} sent`, null);
    if (isAnswered) this.settle(own.tap === this.taps[0].number ? own.answer : null);
    if (!table)
      return showNotice(
        "You are not in this game",
        "This phone will follow when you are dealt in.",
      );
    showNotice("");
    const [before, view] = [this.view, { ...table, ...own }];
    const isOwnDoing = isAnswered && own.answer?.ok && own.answer.moment === view.moment;
    this.view = view;
    if (before && before.moment !== view.moment && !isOwnDoing) holdMoves();
    this.redraw(before, isOwnDoing);
  }

  redraw(before = this.view, isOwnDoing = false) {
    document.body.setAttribute("aria-busy", String(this.taps.length > 0));
    if (this.view) this.draw(this.view, before ?? this.view, isOwnDoing);
    drawn();
  }

  /** @param {string} words */
  reportLoss(words) {
    this.report([...(recalled(`${this.role} lost`) ?? []), words]);
  }

  /** They stay, through reloads too, until someone dismisses them. @param {string[]} losses */
  report(losses) {
    remember(`${this.role} lost`, losses);
    $("report").hidden = !losses.length;
    $("lost").textContent = `${losses.join(" ")} Check the table.`;
  }
}
