// One list of messages. It keeps the message that matters in view, until its reader scrolls away.

const MARGIN = 8;

export class Pane {
  #drawn = new Map(); // by message id: { html, element }
  #scrolledTo = 0;
  #loaded = false;

  // `kept` outlives a reload: the message in focus, the last one read, and where the reader scrolled to.
  constructor(section, kept) {
    this.section = section;
    this.kept = kept;
    this.list = section.querySelector(".messages");
    this.scroller = section.querySelector(".scroller");
    this.scroller.addEventListener("scroll", () => this.#noteScroll());
    const watcher = new ResizeObserver(() => this.place());
    watcher.observe(this.scroller);
    watcher.observe(this.list);
  }

  get visible() {
    return this.scroller.clientHeight > 0;
  }

  get unread() {
    if (!this.#loaded) return 0;
    const ids = [...this.#drawn.keys()];
    this.kept.read ??= ids.at(-2) ?? "0";
    if (this.visible) this.kept.read = ids.at(-1) ?? "0";
    return ids.filter((id) => BigInt(id) > BigInt(this.kept.read)).length;
  }

  draw(messages, answer) {
    const old = this.#drawn;
    if (answer) this.follow(answer);
    this.#drawn = new Map();
    let before = null;
    for (const { id, html, prompt } of messages) {
      let element = old.get(id)?.element;
      if (old.get(id)?.html !== html) {
        element?.remove();
        element = document.createRange().createContextualFragment(html).firstElementChild;
        element.classList.toggle("fresh", this.#loaded && (!old.has(id) || id === answer));
        before ? before.after(element) : this.list.prepend(element);
        const later = BigInt(id) > BigInt(this.kept.focus ?? 0);
        if (prompt && later && (this.#loaded || !this.kept.focus)) this.kept.focus = id;
        if (prompt && this.#loaded && !this.visible && BigInt(id) <= BigInt(this.kept.read)) this.kept.read = before?.dataset.id ?? "0";
      }
      this.#drawn.set(id, { html, element });
      before = element;
    }
    for (const [id, { element }] of old) if (!this.#drawn.has(id)) element.remove();
    this.#loaded = true;
    this.place();
  }

  follow(id) {
    this.kept.focus = id;
    this.kept.top = null;
    this.place();
  }

  // As far down as the focus allows: all of it in view or, if it is too tall, its end, where the buttons are.
  place() {
    if (!this.visible || !this.#loaded) return;
    const { scroller } = this;
    const focus = this.#drawn.get(this.kept.focus)?.element;
    let top = scroller.scrollHeight;
    if (focus) {
      const end = focus.offsetTop + focus.offsetHeight + MARGIN - scroller.clientHeight;
      top = focus.querySelector("form") ? Math.max(focus.offsetTop - MARGIN, end) : focus.offsetTop - MARGIN;
    }
    scroller.scrollTop = this.kept.top ?? top;
    this.#scrolledTo = scroller.scrollTop;
  }

  #noteScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (!this.visible || Math.abs(scrollTop - this.#scrolledTo) < 2) return;
    const atTheEnd = scrollHeight - scrollTop - clientHeight < 2;
    if (atTheEnd && scrollTop > this.#scrolledTo) this.kept.focus = null;
    if (!atTheEnd || scrollTop > this.#scrolledTo) this.kept.top = atTheEnd ? null : scrollTop;
    this.#scrolledTo = scrollTop;
  }
}
