// Shows what the server drew, and sends it each tap. It knows nothing of the game.

import { Composer } from "./composer.js";
import { Pane } from "./pane.js";

const { body } = document;
const { visit, viewer, opens } = body.dataset;
const [dialog, zoom, toast, now] = ["form", "zoom", "toast", "now"].map((id) => document.getElementById(id));

const memory = `${visit} ${viewer}`;
const kept = JSON.parse(sessionStorage.getItem(memory)) ?? { tab: opens, channel: {}, dms: {} };
addEventListener("pagehide", () => sessionStorage.setItem(memory, JSON.stringify(kept)));

const panes = Object.fromEntries(["channel", "dms"].map((id) => [id, new Pane(document.getElementById(id), kept[id], id === "dms")]));
const composers = {};
let version = -1;
let openForm = "";
let leaving = false; // for a new start. Asking to go there twice would abort the first try.
let toastTimer;

async function ask(path, query, options) {
  const response = await fetch(`${path}?${new URLSearchParams({ as: viewer, ...query })}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function say(text, seconds = 4) {
  toast.textContent = text;
  toast.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.togglePopover(false), seconds * 1000);
}

function showTab(tab) {
  kept.tab = tab;
  for (const [id, pane] of Object.entries(panes)) {
    const button = document.querySelector(`[data-tab=${id}]`);
    for (const element of [button, pane.section]) element.classList.toggle("shown", id === tab);
    button.querySelector(".unread").textContent = pane.unread || "";
  }
}

function draw(state) {
  if (leaving) return;
  leaving = String(state.visit) !== visit;
  if (leaving) return location.assign("/");
  if (state.answer?.place === "dms") panes.channel.catchUp();
  if (state.answer?.id) panes[state.answer.place].follow(state.answer.id);
  if (state.version < version) return;
  version = state.version;
  for (const [id, pane] of Object.entries(panes)) pane.draw(state.places[id], state.answer?.id);
  showTab(kept.tab);
  now.textContent = state.now;
  const board = state.places.channel.findLast((message) => message.pinned);
  for (const button of document.querySelectorAll("[data-pin]")) {
    button.dataset.pin = board?.id ?? "";
    button.hidden = !board;
  }
  body.dataset.rivalsMoving = state.rivalsMoving;
  if (state.form !== openForm) {
    dialog.innerHTML = openForm = state.form;
    openForm ? dialog.showModal() : dialog.close();
  }
}

function complain(problem) {
  dialog.open ? (dialog.querySelector(".problem").textContent = problem) : say(problem);
}

// As in Discord, a list cannot be sent with too few ticks or too many.
function miscount(form) {
  for (const list of form.querySelectorAll("[data-most]")) {
    const { least, most } = list.dataset;
    const ticked = list.querySelectorAll(":checked").length;
    const where = list.querySelector("legend") ? ` under “${list.querySelector("legend").textContent}”` : "";
    if (ticked < least) return `Tick at least ${least}${where}.`;
    if (ticked > most) return `Tick no more than ${most}${where}.`;
  }
}

// True if the server took it.
async function act(path, query, values) {
  if (body.ariaBusy === "true") return false;
  body.ariaBusy = true;
  try {
    draw(await ask(path, query, { method: "POST", body: values }));
    return true;
  } catch (error) {
    complain(error.message);
    return false;
  } finally {
    body.ariaBusy = false;
  }
}

async function skipAhead() {
  const latest = panes.dms.latest;
  if (!(await act("/skip"))) return;
  panes.channel.catchUp();
  panes.dms.showWhatFollows(latest);
  say(`It is now ${now.textContent}.`);
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  const problem = miscount(form);
  if (problem) return complain(problem);
  toast.togglePopover(false);
  const values = new FormData(form, submitter);
  if (form.matches(".modal")) return act(`/${kept.tab}/submit`, {}, values);
  if (!form.dataset.control) return;
  const query = { message: form.closest("article").dataset.id, control: form.dataset.control };
  if (form.popover) form.hidePopover();
  submitter?.classList.add("pressed");
  await act(`/${form.closest("section").id}/use`, query, values);
  submitter?.classList.remove("pressed");
  form.reset();
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  const { tab, pin, command, start, cancel } = button?.dataset ?? {};
  if (tab) {
    panes[tab].goToUnread();
    showTab(tab);
  }
  if (pin) panes.channel.follow(pin);
  if (command) composers[button.closest("section").id].run(command);
  if (cancel !== undefined) act("/cancel");
  if (button?.id === "skip") skipAhead();
  if (start) {
    button.closest(".menu").hidePopover();
    say("Setting up the club…", 60);
    act("/start", { name: start });
  }
  if (target.closest("#zoom")) zoom.close();
  else if (target.matches(".picture")) {
    Object.assign(zoom.firstChild, { src: target.src, alt: target.alt });
    zoom.showModal();
  }
});

dialog.addEventListener("change", ({ target }) => {
  const menu = target.closest("details");
  if (!menu) return;
  const picked = [...menu.querySelectorAll(".choice:has(:checked) b")].map((label) => label.textContent);
  menu.querySelector("summary span").textContent = picked.join(", ");
});

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  act("/cancel");
});

// A menu opens against its button, on whichever side has more room.
document.addEventListener("beforetoggle", ({ target: menu, newState }) => {
  if (newState !== "open" || !menu.matches(".menu")) return;
  const box = document.querySelector(`[popovertarget="${CSS.escape(menu.id)}"]`).getBoundingClientRect();
  const left = `${Math.min(box.left, innerWidth - 408)}px`;
  const upward = box.top > innerHeight - box.bottom;
  menu.style.inset = upward ? `auto auto ${innerHeight - box.top + 4}px ${left}` : `${box.bottom + 4}px auto auto ${left}`;
  menu.style.setProperty("--room", `${(upward ? box.top : innerHeight - box.bottom) - 12}px`);
}, true);

showTab(kept.tab);
const [commands, first] = await Promise.all([ask("/commands"), ask("/state")]);
for (const [id, pane] of Object.entries(panes)) {
  composers[id] = new Composer(pane.section.querySelector(".composer"), commands, {
    suggest: (command, option, values) => ask(`/${id}/suggest`, { command, option }, { method: "POST", body: values }),
    send: (command, values) => act(`/${id}/command`, { command }, values),
  });
}
draw(first);
body.ariaBusy = false;

while (!leaving) {
  try {
    draw(await ask("/state", { after: version }));
  } catch (error) {
    if (error instanceof TypeError) say("The demo has stopped. Start it again in your terminal.");
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}
