// The message box: choose a command, fill in its options, and send it. Everything suggests as it is typed.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export class Composer {
  #command = null;
  #asked = 0; // so that a slow suggestion cannot replace a newer one

  constructor(form, commands, { suggest, send }) {
    Object.assign(this, { form, commands, suggest, send });
    this.search = form.querySelector(".search");
    this.typed = form.querySelector(".typed");
    this.list = form.querySelector(".suggestions");
    form.addEventListener("input", ({ target }) => {
      delete target.dataset.value;
      this.#offer(target);
    });
    form.addEventListener("focusin", ({ target }) => this.#offer(target));
    form.addEventListener("focusout", () => this.#show([]));
    form.addEventListener("keydown", (event) => this.#key(event));
    form.addEventListener("submit", (event) => this.#submit(event));
    this.list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  }

  choose(name) {
    this.#command = this.commands.find((command) => command.name === name) ?? null;
    this.search.value = "";
    this.typed.replaceChildren();
    this.#show([]);
    if (!this.#command) return;
    const boxes = this.#command.options.map(({ name, about, required, file }) =>
      make("label", {}, name, make("input", { name, title: about, required, type: file ? "file" : "text" })),
    );
    const chip = make("button", { type: "button", className: "mention", onclick: () => this.#startOver() }, `/${name} ×`);
    this.typed.append(chip, ...boxes);
    (this.typed.querySelector(":required") ?? this.form.querySelector(".send")).focus();
  }

  // Sent at once, unless something must be filled in.
  run(name) {
    this.choose(name);
    if (this.form.checkValidity()) this.form.requestSubmit();
  }

  #startOver() {
    this.choose(null);
    this.search.focus();
  }

  #values() {
    const values = new FormData(this.form);
    for (const box of this.typed.querySelectorAll("[data-value]")) values.set(box.name, box.dataset.value);
    return values;
  }

  async #offer(box) {
    if (box === this.search) {
      const line = box.value.replace(/^\s*\/?/, "");
      const whole = this.commands.find(({ name }) => line.toLowerCase().startsWith(`${name} `));
      if (whole) return this.#carryOn(whole.name, line.slice(whole.name.length + 1));
      const words = line.trim().toLowerCase();
      const rank = ({ name }) => [name === words, name.startsWith(words), name.includes(words), true].indexOf(true);
      const found = this.commands.filter(({ name, about }) => `${name} ${about}`.toLowerCase().includes(words));
      found.sort((one, other) => rank(one) - rank(other));
      const choices = found.map(({ name, about }) => [`/${name}`, about, () => this.choose(name)]);
      this.#show(choices, found.length ? "" : "No command matches. The bot reads commands, not chat.");
    } else if (box.type === "text" && this.#command) {
      const asked = ++this.#asked;
      const found = await this.suggest(this.#command.name, box.name, this.#values()).catch(() => []);
      if (asked === this.#asked) this.#show(found.map(([label, value]) => [label, "", () => this.#fill(box, label, value)]), box.title);
    }
  }

  // What is typed after a command's name goes into its first option.
  #carryOn(name, rest) {
    this.choose(name);
    const box = this.typed.querySelector("[type=text]");
    if (!box) return;
    box.value = rest;
    box.focus();
    this.#offer(box);
  }

  #fill(box, label, value) {
    box.value = label;
    box.dataset.value = value;
    (this.typed.querySelector("input:invalid") ?? this.form.querySelector(".send")).focus();
  }

  #show(choices, heading = "") {
    this.#asked++;
    const rows = choices.map(([label, about, onclick], place) =>
      make("div", { className: "choice", role: "option", ariaSelected: place === 0, onclick }, make("span", {}, make("b", {}, label), make("small", {}, about))),
    );
    this.list.replaceChildren(...(heading ? [make("small", {}, heading)] : []), ...rows);
    this.list.hidden = !this.list.firstChild;
  }

  #key(event) {
    const rows = [...this.list.querySelectorAll(".choice")];
    const place = rows.findIndex((row) => row.ariaSelected === "true");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      this.#startOver();
      this.search.blur();
    } else if (step && rows.length) {
      const next = rows.at((place + step) % rows.length);
      for (const row of rows) row.ariaSelected = row === next;
      next.scrollIntoView({ block: "nearest" });
    } else if (rows.length && (event.key === "Enter" || (event.key === "Tab" && event.target.value))) {
      rows[place].click();
    } else return;
    event.preventDefault();
  }

  async #submit(event) {
    event.preventDefault();
    if (!this.#command) return this.search.focus();
    if (await this.send(this.#command.name, this.#values())) this.choose(null);
  }
}
