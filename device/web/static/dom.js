// Builds elements. Text only ever goes in as text, so no name can become markup.

export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(props)) {
    if (value === false || value == null) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(9).filter((child) => child || child === 0);

// Replaces the children, and keeps the keyboard on the control with the same data-key.
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return parent;
}

export const button = (key, label, onclick, props = {}) =>
  h("button", { type: "button", "data-key": key, onclick, ...props }, label);

export function sheet(title, closeLabel, ...children) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = button("close", "✕", () => dialog.close(), { class: "quiet", "aria-label": closeLabel });
  dialog.append(h("header", {}, h("h2", {}, title), close), ...present(children));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const SPOTS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

export function die(face) {
  if (!face) return h("span.die.empty");
  const pips = SPOTS[face] && [...SPOTS[face]].map((cell) => h("i", { "--row": Math.floor(cell / 3) + 1, "--column": (cell % 3) + 1 }));
  return h("span.die", { role: "img", "aria-label": face, "data-face": face }, pips ?? h("b", {}, face === "T" ? "10" : face));
}

// The biggest group first, as a player would line them up.
export function grouped(dice) {
  const count = (face) => dice.split(face).length;
  return dice ? [...dice].sort((a, b) => count(b) - count(a)) : Array(5).fill(null);
}

export const hand = (dice) => h("div.hand", {}, grouped(dice).map(die));
