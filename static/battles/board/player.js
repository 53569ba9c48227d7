// The clock that plays a board's beats, one after another.

import { calm } from "./shapes.js";

/** In milliseconds, at normal speed. */
const lasts = (beat) => (beat.leaves || beat.major || beat.ability ? 1200 : beat.shot ? 850 : beat.path ? 600 : 220);

export class Player {
  speed = 1;
  playing = false;
  #queue = [];
  #frame;

  /** `onBeat(index)` hears of each beat as it starts, and `onStop()` of the end of a run. */
  constructor(board, { onBeat, onStop }) {
    Object.assign(this, { board, onBeat, onStop });
  }

  /** Play the beats at these places in the timeline. */
  play(indexes) {
    cancelAnimationFrame(this.#frame);
    [this.#queue, this.playing] = [[...indexes], true];
    this.#next();
  }

  /** Play on from the beat that is showing, to the last. */
  playOn() {
    const { index, timeline } = this.board;
    this.play(Array.from({ length: timeline.last - index }, (_, step) => index + 1 + step));
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.board.advance(1);
    if (!this.playing) return;
    this.playing = false;
    this.onStop();
  }

  /** Stop, and show how a beat ends. */
  jump(index) {
    this.#turnTo(index, 1);
    this.pause();
  }

  #turnTo(index, progress) {
    this.board.show(index, progress);
    this.onBeat(index);
  }

  #next() {
    if (!this.#queue.length) return this.pause();
    this.#turnTo(this.#queue.shift(), calm ? 1 : 0);
    let [progress, then] = [0, performance.now()];
    const tick = (now) => {
      progress += (Math.max(0, now - then) * this.speed) / lasts(this.board.beat);
      then = now;
      if (progress >= 1) return this.#next();
      if (!calm) this.board.advance(progress);
      this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }
}
