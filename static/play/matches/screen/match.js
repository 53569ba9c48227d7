// A match as one person sees it. Each view from the server is played out on the board, and then its
// decisions are given to a control. A control may use `board`, `desk`, `preview`, `answer` and `hint`.

import { Board } from "../../../battles/board/board.js";
import { Player } from "../../../battles/board/player.js";
import { calm } from "../../../battles/board/shapes.js";
import { largeCaption, listHand, shipList, speak, teach, writeLog } from "./commentary.js";
import { Desk } from "./desk.js";
import { forgetDrafts } from "./drafts.js";
import { showEnding } from "./ending.js";
import { NumberControl } from "./number.js";
import { button, sameJson } from "./parts.js";
import { PathControl } from "./path.js";
import { PickControl } from "./pick.js";
import { showRound, showScores, showShipsLeft, showStanding } from "./scoreboard.js";
import { pause, Refusal, Server } from "./server.js";
import { TicksControl } from "./ticks.js";

const element = (id) => document.getElementById(id);
/** In milliseconds. The second tap of a double tap must not answer the next question. */
const DOUBLE_TAP = 350;
const [POLL, IDLE_POLL] = [700, 4000];
/** A longer run of beats is played faster, to take no longer than this many would. */
const UNHURRIED_BEATS = 20;
const FEW_NUMBERS = 4;
const SEEN = `last-beat-seen:${location.pathname}`;

function controlFor([{ control, preview, options }]) {
  if (control === "ticks") return TicksControl;
  if (control === "number" && options.length > FEW_NUMBERS) return NumberControl;
  return control === "path" && preview ? PathControl : PickControl;
}

class Match {
  desk = new Desk();
  /** The control that is showing, if any. It sets this itself. */
  control;
  /** How many requests that change the view have been made. A reply from before one is out of date. */
  #moves = 0;

  constructor(view) {
    this.board = new Board(element("board"), view.table);
    this.board.cardOf = (id) => ({ ...view.cards[id], effects: this.#effectsOn(id) });
    this.player = new Player(this.board, { onBeat: () => this.#narrate(), onStop: () => this.#present() });
    this.server = new Server(view.urls, (up) => (element("offline").hidden = up));
    // Someone who comes back to a slow game is shown what they missed.
    this.board.index = Number(localStorage.getItem(SEEN) ?? Infinity);
    this.#show(view);
    this.board.camera.glide(1);
    this.#poll();
  }

  answer(answers) {
    return this.#move(() => this.server.post("answer", { answers }));
  }

  takeBack() {
    return this.#move(() => this.server.post("take_back", { number: this.view.take_back }));
  }

  /** What a draft would do; or, with a point, the legal draft that ends nearest to it. */
  preview({ number }, draft, [x = null, y = null] = []) {
    return this.#unlessRefused(this.server.get("preview", { number, draft: JSON.stringify(draft), x, y }));
  }

  async hint() {
    const { decisions } = this.view;
    const reply = await this.#unlessRefused(this.server.get("hint"));
    if (!reply?.hints.length || !sameJson(decisions, this.view.decisions)) return;
    this.desk.advise(reply.hints[0].reason);
    this.control?.hint(reply.hints);
    this.desk.focus();
  }

  async #unlessRefused(request) {
    const moves = this.#moves;
    try {
      return await request;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (moves !== this.#moves) return null;
      // Another tab has moved, or the move got through although its reply was lost.
      if (error.stale) this.#show(await this.server.get("view"));
      this.desk.tell(error.message, { fault: true });
      return null;
    }
  }

  async #move(send) {
    if (this.desk.root.disabled) return;
    this.#moves++;
    this.desk.root.disabled = true;
    const [settled, { control }, { input }] = [pause(DOUBLE_TAP), this, this.board];
    this.board.input = {};
    const view = await this.#unlessRefused(send());
    if (control === this.control) this.board.input = input;
    if (view) this.#show(view);
    await settled;
    this.desk.root.disabled = false;
    this.desk.focus();
  }

  async #poll() {
    // Once it is over, all that can come is the other player's offer of a rematch.
    while (this.view.status !== "finished" || this.view.rematch === "") {
      await pause(this.view.yours || this.view.status === "finished" || document.hidden ? IDLE_POLL : POLL);
      const moves = this.#moves;
      if (this.desk.root.disabled) continue;
      const view = await this.#unlessRefused(this.server.get("view", { revision: this.view.revision }));
      if (view && moves === this.#moves) this.#show(view);
    }
  }

  #take(view) {
    this.view = view;
    Object.assign(this.server, { side: view.side, told: view.replay });
    // What is told of the past can change too, when a secret is shown or the device is passed.
    this.board.timeline.write(view.replay.beats, 0);
    this.board.show(Math.min(this.board.index, this.board.timeline.last));
    writeLog(this.board, { afresh: true });
    listHand(view.hand);
    document.title = `${view.title} · ${element("play").dataset.name} · Ready Room`;
  }

  #show(view) {
    const drafting = this.control && sameJson(view.decisions, this.view.decisions);
    this.#take(view);
    const untold = this.board.timeline.last - this.board.index;
    // The other side's sealing of its plans leaves a half-made plan alone.
    if (drafting && !untold) return this.#offerHelp();
    if (!untold) return this.player.playing ? this.player.pause() : this.#present();
    this.board.follow();
    speak(view.replay.beats.slice(-untold));
    return calm || document.hidden ? this.#skip() : this.#playOut(untold);
  }

  #playOut(untold) {
    this.#putAway("Meanwhile");
    element("headline").textContent = "Under way";
    this.desk.show([], [button("primary", { label: "Skip" }, () => this.#skip())]);
    this.desk.focus();
    this.board.input = { tap: () => (this.desk.root.disabled || this.#skip(), true) };
    this.player.speed = 1.2 * Math.max(1, untold / UNHURRIED_BEATS);
    this.player.playOn();
  }

  #narrate() {
    writeLog(this.board);
    showRound(this.board.beat.round, this.view.standing);
    showScores(this.board.scene.scores);
    showShipsLeft(this.board);
    if (this.player.playing) element("choices").replaceChildren(largeCaption(this.board));
  }

  #skip() {
    const { playing } = this.player;
    this.player.jump(this.board.timeline.last);
    if (!playing) this.#present();
  }

  #putAway(prompt) {
    this.control = undefined;
    this.board.input = {};
    this.board.overlay.clear();
    this.board.offer([]);
    this.board.inspect();
    this.board.lookAt();
    this.desk.clear(prompt);
    element("play").dataset.yours = false;
    element("take-back").hidden = element("hint").hidden = true;
  }

  /** The board has caught up, so show what there is to do. */
  #present() {
    const { curtain, decisions, ending, headline, lessons, notice, rematch, status, yours } = this.view;
    this.#putAway(curtain?.text ?? (ending ? "" : headline));
    showStanding(this.view);
    showShipsLeft(this.board);
    element("headline").textContent = status === "finished" ? "Finished" : headline;
    element("ending").hidden = element("result").hidden = !ending;
    element("under-way")?.toggleAttribute("hidden", Boolean(ending));
    if (ending) showEnding(this.board, ending);
    Object.assign(element("play").dataset, { control: curtain ? "curtain" : (decisions[0]?.control ?? status), yours });
    // On a phone the log may only now have come back into view, so it is scrolled to its end.
    writeLog(this.board);
    if (curtain) this.desk.show([], [button("primary", { label: "I have it" }, () => this.#liftCurtain())]);
    else if (decisions.length) new (controlFor(decisions))(decisions, this);
    else this.desk.show([shipList(this.board)]);
    if (rematch || notice) this.desk.tell(rematch || notice);
    this.#rememberPlace();
    element("ships").replaceChildren(shipList(this.board));
    teach(lessons, () => this.desk.focus());
    this.#offerHelp();
    this.desk.focus();
  }

  #rememberPlace() {
    if (this.view.status !== "finished") return localStorage.setItem(SEEN, this.board.index);
    localStorage.removeItem(SEEN);
    return forgetDrafts();
  }

  /** They are those of the present, so a card shows none while the past is being played out. */
  #effectsOn(id) {
    const caughtUp = this.board.index === this.board.timeline.last;
    return (caughtUp && this.view.standing.effects[id]) || [];
  }

  #offerHelp() {
    element("take-back").hidden = this.view.take_back === null;
    element("hint").hidden = !(this.view.hints && this.control);
  }

  #liftCurtain() {
    return this.#move(() => this.server.get("view", { side: this.view.curtain.side }));
  }
}

const opening = JSON.parse(element("view").textContent);
const isFirstVisit = opening.side && opening.status !== "finished" && localStorage.getItem(SEEN) === null;
const match = new Match(opening);
if (isFirstVisit) element("briefing")?.showPopover();
element("briefing")?.addEventListener("toggle", ({ newState }) => newState === "closed" && match.desk.focus());
element("hint").addEventListener("click", () => match.hint());
element("take-back").addEventListener("click", () => match.takeBack());
element("log-button").addEventListener("click", ({ currentTarget: toggle }) => {
  toggle.ariaExpanded = toggle.ariaExpanded !== "true";
  writeLog(match.board);
});
