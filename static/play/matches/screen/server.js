// The playing screen's line to the server. Every request is safe to repeat, so a lost one is.

import { csrfToken } from "../../../site/edits.js";

const PATIENCE = 15000;
const PAUSES = [500, 1000, 2000, 4000];
const PASSING_TROUBLE = [429, 502, 503, 504];

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** The server said no, and `message` says why. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.stale = status === 409;
  }
}

export class Server {
  /** The side whose view is showing, which matters when two people share a device. */
  side = null;
  /** The beats that have come so far, and the mark by which the server knows them. */
  told = { beats: [], mark: null };

  /** `onConnection(up)` hears whether the last request got through. */
  constructor(urls, onConnection) {
    Object.assign(this, { urls, onConnection });
  }

  /** Resolves to the reply's JSON, or to null if nothing has changed. */
  get(route, query = {}) {
    return this.#insist(route, query, () => ({}));
  }

  post(route, body) {
    const headers = () => ({ "Content-Type": "application/json", "X-CSRFToken": csrfToken() });
    return this.#insist(route, {}, () => ({ method: "POST", headers: headers(), body: JSON.stringify(body) }));
  }

  async #insist(route, query, options) {
    const url = new URL(this.urls[route], location);
    const { beats, mark } = this.told;
    for (const [name, value] of Object.entries({ side: this.side, told: mark, ...query })) {
      if (value !== null) url.searchParams.set(name, value);
    }
    for (let tries = 0; ; tries++) {
      const reply = await attempt(url, options());
      this.onConnection(Boolean(reply));
      if (reply) return withEveryBeat(read(reply), beats);
      await pause(PAUSES[tries] ?? PAUSES.at(-1));
    }
  }
}

/** A view brings only the beats that were not known when it was asked for. */
function withEveryBeat(reply, known) {
  if (reply?.replay) reply.replay.beats = [...known.slice(0, reply.replay.start), ...reply.replay.beats];
  return reply;
}

async function attempt(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE) });
    return PASSING_TROUBLE.includes(response.status) ? null : { response, text: await response.text() };
  } catch {
    return null;
  }
}

function read({ response: { ok, status, headers }, text }) {
  if (ok) return text ? JSON.parse(text) : null;
  const plain = headers.get("Content-Type")?.startsWith("text/plain");
  throw new Refusal(plain ? text : `That did not work (error ${status}). Reload the page.`, status);
}
