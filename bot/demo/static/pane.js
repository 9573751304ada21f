// One list of messages. It keeps the message that matters in view, until its reader scrolls away.

const MARGIN = 8;

const isAfter = (id, other) => BigInt(id) > BigInt(other ?? 0);

export class Pane {
  #drawn = new Map(); // by message id: the message, and its element
  #livePrompt;
  #scrolledTo = 0;
  #loaded = false;

  // `kept` outlives a reload: the message in focus, the last one read, and where the reader scrolled to.
  constructor(section, kept, followsPrompts) {
    Object.assign(this, { section, kept, followsPrompts });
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
    return ids.filter((id) => isAfter(id, this.kept.read)).length;
  }

  draw(messages, answer) {
    const old = this.#drawn;
    const live = this.followsPrompts ? messages.findLast((message) => message.prompt)?.id : undefined;
    this.#drawn = new Map();
    let before = null;
    for (const message of messages) {
      const { id, html } = message;
      let element = old.get(id)?.element;
      if (old.get(id)?.html !== html) {
        element?.remove();
        element = document.createRange().createContextualFragment(html).firstElementChild;
        element.classList.toggle("fresh", this.#loaded && (!old.has(id) || id === answer));
        before ? before.after(element) : this.list.prepend(element);
        // A prompt that changes out of sight is unread again.
        if (id === live && old.has(id) && !isAfter(id, this.kept.read)) this.kept.read = before?.dataset.id ?? "0";
      }
      this.#drawn.set(id, { ...message, element });
      before = element;
    }
    for (const [id, { element }] of old) if (!this.#drawn.has(id)) element.remove();
    if (live && live !== this.#livePrompt && isAfter(live, this.kept.focus)) this.kept.focus = live;
    this.#livePrompt = live;
    this.#loaded = true;
    this.place();
  }

  catchUp() {
    this.follow(this.#livePrompt);
  }

  get latest() {
    return [...this.#drawn.keys()].at(-1);
  }

  // A new prompt, or else a new message such as a reminder, or else the prompt that was there.
  showWhatFollows(id) {
    const newPrompt = this.#livePrompt && isAfter(this.#livePrompt, id);
    newPrompt || this.latest === id ? this.catchUp() : this.follow(this.latest);
  }

  goToUnread() {
    const first = [...this.#drawn.keys()].find((id) => isAfter(id, this.kept.read));
    if (first) this.follow(this.#livePrompt ?? first);
  }

  follow(id) {
    this.kept.focus = id;
    this.kept.top = null;
    this.place();
  }

  // As far down as the focus allows. One too tall to fit shows its start or, if it is a prompt, its buttons.
  place() {
    if (!this.visible || !this.#loaded) return;
    const { scroller } = this;
    const { element, prompt, pinned } = this.#drawn.get(this.kept.focus) ?? {};
    let top = element ? element.offsetTop - MARGIN : scroller.scrollHeight;
    if (prompt || pinned) top = Math.max(top, element.offsetTop + element.offsetHeight + MARGIN - scroller.clientHeight);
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
