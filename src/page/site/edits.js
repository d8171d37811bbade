// Keeps each changed file in the browser's storage. What is changed in a shared version is stored apart from
// the visitor's own work.

import { decode, encode } from "./files.js";
import { STORED_FOLDER } from "./game.js";
import { hideBanner, showBanner } from "./notices.js";
import { StoredTexts } from "./storage.js";

export class Edits {
  /** The paths of the files that differ from the published ones. */
  changed = new Set();
  /** Called when a shared version has become the visitor's own. */
  onAdopt = () => {};
  #files;
  #published;
  #own;
  #stored;
  /** The texts of the link that is being visited, by path, or null. */
  #shared;
  /** The paths whose latest text could not be stored, each with the cause. */
  #faults = new Map();
  #isFromOtherTab = false;

  constructor(id, files, published, link) {
    const site = [id, new URL(".", location.href).pathname];
    [this.#files, this.#published, this.#shared] = [files, published, link?.files ?? null];
    this.#own = new StoredTexts("edits", ...site);
    this.#stored = link ? new StoredTexts("visit", ...site, link.id) : this.#own;
    for (const [path, text] of [...(this.#shared ?? []), ...this.#stored.entries()]) {
      files.write(path, encode(text));
      this.#compare(path);
    }
    files.onChange((path) => path.startsWith(STORED_FOLDER) || this.#keep(path));
    for (const store of new Set([this.#own, this.#stored])) {
      store.onOutsideChange((path, text) => store === this.#stored && this.#takeUp(path, text));
    }
    addEventListener("beforeunload", (event) => this.#faults.size > 0 && event.preventDefault());
  }

  get isVisiting() {
    return this.#shared !== null;
  }

  /** How many files the visitor's own work has changed. */
  countOwn() {
    return this.#own.entries().length;
  }

  isPublished(path) {
    return this.#published.has(path);
  }

  revert(path) {
    this.#files.write(path, this.#published.get(path) ?? null);
  }

  reset() {
    for (const path of [...this.changed]) this.revert(path);
  }

  /** Makes the shared version the visitor's own work, in place of any other. If it cannot be stored, nothing changes. */
  adopt() {
    const before = new Map(this.#own.entries());
    const texts = new Map([...this.changed].map((path) => [path, this.#files.readText(path)]));
    const fault = replaceAll(this.#own, texts);
    if (fault) {
      replaceAll(this.#own, before);
      return showBanner("edits", `This version cannot be kept, since ${fault}. Download it instead.`);
    }
    replaceAll(this.#stored, new Map());
    [this.#stored, this.#shared] = [this.#own, null];
    this.#faults.clear();
    this.onAdopt();
  }

  #publishedText(path) {
    return this.#published.has(path) ? decode(this.#published.get(path)) : null;
  }

  #compare(path) {
    if (this.#files.readText(path) === this.#publishedText(path)) this.changed.delete(path);
    else this.changed.add(path);
  }

  #keep(path) {
    this.#compare(path);
    if (this.#isFromOtherTab) return;
    const [text, base] = [this.#files.readText(path), this.#shared?.get(path) ?? this.#publishedText(path)];
    const fault = this.#stored.set(path, text === base ? null : text);
    if (fault && this.changed.has(path)) this.#faults.set(path, fault);
    else this.#faults.delete(path);
    const [cause] = this.#faults.values();
    if (cause) return showBanner("edits", `Your edits will not outlast this tab, since ${cause}. Download or share them to keep them.`);
    hideBanner("edits");
    if (this.isVisiting && this.countOwn() === 0) this.adopt();
  }

  #takeUp(path, stored) {
    const text = stored ?? this.#shared?.get(path) ?? this.#publishedText(path);
    this.#isFromOtherTab = true;
    this.#files.write(path, text === null ? null : encode(text));
    this.#isFromOtherTab = false;
  }
}

/** Returns the first fault, or null. */
function replaceAll(store, texts) {
  for (const [key] of store.entries()) store.set(key, null);
  return [...texts].map(([key, text]) => store.set(key, text)).find(Boolean) ?? null;
}
