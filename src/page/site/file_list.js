// The list of the game's files, by folder.

import { byId, element } from "./notices.js";

const OPEN_AT_FIRST = ["scripts", "scripts/lib", "levels"];
const PARTS = ["scripts", "levels", "assets"];

const folderOf = (name) => name.slice(0, Math.max(0, name.lastIndexOf("/")));

function byFolder(a, b) {
  const part = (name) => (PARTS.indexOf(name.split("/")[0]) + PARTS.length + 1) % (PARTS.length + 1);
  return part(a) - part(b) || folderOf(a).localeCompare(folderOf(b)) || a.localeCompare(b);
}

export class FileList {
  #buttons = new Map();
  #folders = new Map();
  #open;

  /** `open` is given the name of a file that is clicked. */
  constructor(open) {
    this.#open = open;
  }

  /** `edited` and `broken` are sets of names. */
  show(names, { current, edited, broken }) {
    if (names.length !== this.#buttons.size || !names.every((name) => this.#buttons.has(name))) this.#build(names);
    for (const [name, button] of this.#buttons) {
      if (name === current && button.ariaCurrent !== "true") {
        button.closest("details").open = true;
        const list = byId("files");
        const top = button.getBoundingClientRect().top - list.getBoundingClientRect().top;
        if (top < 0 || top > list.clientHeight - button.offsetHeight) list.scrollTop += top - list.clientHeight / 2;
      }
      button.ariaCurrent = name === current;
      button.classList.toggle("edited", edited.has(name));
      button.classList.toggle("broken", broken.has(name));
    }
  }

  #build(names) {
    const before = this.#folders;
    [this.#buttons, this.#folders] = [new Map(), new Map()];
    for (const name of [...names].sort(byFolder)) {
      const folder = folderOf(name);
      if (!this.#folders.has(folder)) {
        const open = before.get(folder)?.open ?? OPEN_AT_FIRST.includes(folder);
        this.#folders.set(folder, element("details", { open }, element("summary", {}, folder || "/"), element("div")));
      }
      const button = element("button", { title: name, onclick: () => this.#open(name) }, name.split("/").at(-1));
      this.#buttons.set(name, this.#folders.get(folder).lastChild.appendChild(button));
    }
    byId("files").replaceChildren(...this.#folders.values());
  }
}
