// Where table mode keeps its ticks: numbers by name. This is served in one script with table.js.

// One value in this browser's storage. Where that is blocked, it lasts as long as the page.
class Shelf {
  constructor(key, empty, onRefusal) {
    Object.assign(this, { key, held: empty, onRefusal, refused: false });
  }

  read() {
    try {
      if (!this.refused) Object.assign(this.held, JSON.parse(localStorage.getItem(this.key)));
    } catch {
      // Blocked or damaged: carry on. Writing says so if it fails too.
    }
    return this.held;
  }

  change(edit) {
    edit(this.read());
    try {
      localStorage.setItem(this.key, JSON.stringify(this.held));
    } catch {
      this.refused = true;
      this.onRefusal();
    }
  }
}

// A fleet's ticks, which never leave this browser.
class OwnTicks {
  constructor(key, onRefusal) {
    this.shelf = new Shelf(key, {}, onRefusal);
  }

  // A ticked box may be stored as "on".
  values() {
    const stored = Object.entries(this.shelf.read());
    return Object.fromEntries(stored.map(([name, value]) => [name, value === "on" ? 1 : +value]));
  }

  set(name, value) {
    this.shelf.change((held) => (held[name] = value));
  }
}

// A fixture's ticks: the server's marks, under this phone's changes that it has yet to take.
class SharedTicks {
  constructor(key, onRefusal, url) {
    const phone = crypto.getRandomValues(new Uint32Array(2)).join("_");
    this.shelf = new Shelf(key, { phone, order: 0, marks: {}, waiting: {}, unused: [] }, onRefusal);
    this.url = url;
  }

  marks() {
    const { marks, waiting } = this.shelf.read();
    return { ...marks, ...waiting };
  }

  values() {
    return Object.fromEntries(Object.entries(this.marks()).map(([name, m]) => [name, m.value]));
  }

  set(name, value, label) {
    this.shelf.change((held) => {
      const seen = held.waiting[name]?.seen ?? held.marks[name]?.version ?? 0;
      held.waiting[name] = { value, label, seen, order: ++held.order };
    });
  }

  get waiting() {
    return Object.keys(this.shelf.read().waiting).length;
  }

  // Changes that the server could not use, each with the value that stands or as `late`.
  get unused() {
    return this.shelf.read().unused;
  }

  dismissUnused() {
    this.shelf.change((held) => (held.unused = []));
  }

  // Sends what waits and takes in the other phone's marks. If it throws, nothing has been lost.
  async exchange() {
    if (!this.token) await this.ask({});
    return this.ask({ ...this.shelf.read().waiting });
  }

  async ask(changes) {
    const sending = Object.keys(changes).length && {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.token },
      body: JSON.stringify({ phone: this.shelf.read().phone, changes }),
    };
    this.token = null;
    const reply = await fetch(this.url, { ...sending, signal: AbortSignal.timeout(8000) });
    this.signedOut = reply.redirected && new URL(reply.url).origin === location.origin;
    this.gone = reply.status === 404;
    const sheet = await reply.json();
    if (!sheet.marks) throw new Error("That was not a scoresheet.");
    this.token = sheet.token;
    this.shelf.change((held) => this.takeIn(held, changes, sheet));
    return sheet;
  }

  takeIn(held, sent, { marks, clashes, closed: late }) {
    held.marks = marks;
    for (const [name, change] of Object.entries(sent)) {
      // One that was changed again on the way is still to be sent.
      if (held.waiting[name]?.order !== change.order) continue;
      delete held.waiting[name];
      if (clashes.includes(name)) held.unused.push({ ...change, name, stands: marks[name].value });
      else if (late) held.unused.push({ ...change, name, late });
    }
  }
}
