// The names that the editor offers at the caret.

import { byId, element } from "./notices.js";

export class Completions {
  #list = byId("completions");
  #offer = null;
  #chosen = 0;
  #handlers;

  /** `accept` is given the range of the word and its new text, and `explain` the chosen item. */
  constructor(handlers) {
    this.#handlers = handlers;
    // The text keeps the focus.
    this.#list.onmousedown = (event) => event.preventDefault();
  }

  /** `place` is the row of the caret, in pixels within the editor. A null offer closes it. */
  show(offer, place) {
    this.#offer = offer;
    this.#list.hidden = !offer;
    if (!offer) return;
    const row = ({ label }, index) => element("li", { role: "option", onclick: () => this.#accept(index) }, label);
    this.#list.replaceChildren(...offer.items.map(row));
    const [room, { offsetWidth: width, offsetHeight: height }] = [this.#list.parentElement, this.#list];
    const top = place.bottom + height > room.clientHeight ? place.top - height : place.bottom;
    const left = Math.min(place.left, room.clientWidth - width);
    Object.assign(this.#list.style, { top: `${Math.max(0, top)}px`, left: `${Math.max(0, left)}px` });
    this.#choose(0);
  }

  close() {
    this.show(null);
  }

  get isOpen() {
    return this.#offer !== null;
  }

  /** Says whether the key was for it. */
  press(key) {
    if (!this.#offer) return false;
    if (key === "ArrowDown") this.#choose(this.#chosen + 1);
    else if (key === "ArrowUp") this.#choose(this.#chosen - 1);
    else if (key === "Tab" || key === "Enter") this.#accept(this.#chosen);
    else if (key === "Escape") this.close();
    else return false;
    return true;
  }

  #choose(index) {
    const rows = [...this.#list.children];
    this.#chosen = (index + rows.length) % rows.length;
    rows.forEach((row, at) => row.setAttribute("aria-selected", at === this.#chosen));
    this.#list.scrollTop = rows[this.#chosen].offsetTop - this.#list.clientHeight / 2;
    this.#handlers.explain(this.#offer.items[this.#chosen]);
  }

  #accept(index) {
    const { word, items } = this.#offer;
    this.#handlers.accept(word, items[index].insert);
    this.close();
  }
}
