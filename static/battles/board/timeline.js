// A battle's beats so far, and the state of every ship and of the mission after any of them.

const OPENING = { holders: {}, carrying: {}, dropped: {}, spent: [], scores: undefined };

export class Timeline {
  beats = [];
  /** For each beat, a map of each ship's {pose, gauges, tag, gone}. Unchanged states are shared. */
  #states = [];
  /** For each beat, how the mission stands: who holds and carries what, and the scores. */
  #scenes = [];

  constructor(ids, places) {
    this.start = new Map(ids.map((id) => [id, { pose: places[id], gauges: [], tag: "" }]));
  }

  get last() {
    return this.beats.length - 1;
  }

  /** Put these beats in from a place onwards. An earlier place than the end takes moves back. */
  write(beats, from = this.beats.length) {
    this.beats.length = this.#states.length = this.#scenes.length = from;
    for (const beat of beats) {
      this.#states.push(after(beat, this.statesAt(this.last)));
      this.#scenes.push(sceneAfter(beat, this.sceneAt(this.last)));
      this.beats.push(beat);
    }
  }

  statesAt(index) {
    return this.#states[index] ?? this.start;
  }

  sceneAt(index) {
    return this.#scenes[index] ?? OPENING;
  }
}

function sceneAfter({ holders, carrying, dropped, spent, scores }, before) {
  if (!(holders || carrying || dropped || spent || scores)) return before;
  return {
    holders: { ...before.holders, ...holders },
    carrying: { ...before.carrying, ...carrying },
    dropped: { ...before.dropped, ...dropped },
    spent: [...before.spent, ...(spent ?? [])],
    scores: scores ?? before.scores,
  };
}

function after(beat, before) {
  const states = new Map(before);
  const change = (id, changes) => states.set(id, { ...states.get(id), ...changes });
  for (const [id, pose] of Object.entries(beat.places ?? {})) change(id, { pose });
  for (const [id, gauges] of Object.entries(beat.gauges ?? {})) change(id, { gauges });
  for (const [id, tag] of Object.entries(beat.tags ?? {})) change(id, { tag });
  if (beat.path) change(beat.ship, { pose: beat.path.at(-1) });
  if (beat.leaves) change(beat.ship, { gone: beat.leaves });
  return states;
}
