// The rows of the editor's form. Their fields are the only record of the mission.

const form = document.getElementById("editor");
const TITLES = { zones: "Zone", terrain: "Terrain", waves: "Wave", ships: "Ship", objectives: "Objective" };

export class Row {
  constructor(element) {
    this.element = element;
    Object.assign(this, element.dataset);
  }

  static all(selector = ".row") {
    return [...form.querySelectorAll(selector)].map((element) => new Row(element));
  }

  static of(list) {
    return Row.all(`.row[data-list=${list}]`);
  }

  static find(prefix) {
    const element = document.getElementById(`row-${prefix}`);
    return element && new Row(element);
  }

  /** Add a row to a list, or give nothing if the list is full. */
  static add(list) {
    const template = document.getElementById(`new-${list}`);
    if (Row.of(list).length >= template.dataset.most) return null;
    const prefix = `${list}-${Math.random().toString(36).slice(2, 10)}`;
    const home = document.getElementById(list === "objectives" ? list : "pieces");
    home.insertAdjacentHTML("beforeend", template.innerHTML.replaceAll("__row__", prefix));
    return Row.find(prefix);
  }

  field(name) {
    return this.element.querySelector(`[name="${this.prefix}-${name}"]`);
  }

  text(name) {
    return this.field(name)?.value ?? "";
  }

  number(name) {
    return Number(this.text(name)) || 0;
  }

  set(values) {
    for (const [name, value] of Object.entries(values)) if (this.field(name)) this.field(name).value = value;
  }

  /** This is how the server's list of problems refers to it. */
  get title() {
    if (this.list === "start") return `Deployment zone of side ${this.side}`;
    return `${TITLES[this.list]} ${Row.of(this.list).findIndex(({ prefix }) => prefix === this.prefix) + 1}`;
  }

  /** Take it out of the form, and give a function that puts it back. */
  remove() {
    const { parentNode, nextSibling } = this.element;
    this.element.remove();
    return () => parentNode.insertBefore(this.element, nextSibling?.isConnected ? nextSibling : null);
  }
}

/** A key that no row of the list has, and that no objective still names. */
export function freshKey(list, stem) {
  const named = Row.of("objectives").flatMap((row) => ["zone", "home", "ship"].map((name) => row.text(name)));
  const taken = new Set([...named, ...Row.of(list).map((row) => row.text("key"))]);
  for (let number = 1; ; number++) if (!taken.has(`${stem}_${number}`)) return `${stem}_${number}`;
}

/** Give a list these [value, label] choices. One that has gone stays chosen, and says so. */
export function offer(select, choices) {
  const chosen = select.value;
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, "(removed)"]];
  const present = [...select.options].map(({ value, text }) => [value, text]);
  if (JSON.stringify(present) === JSON.stringify(all)) return;
  select.replaceChildren(...all.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
}
