// The files that the runtime sees, in memory, by paths such as `/game/scripts/guard.rhai`.

export const encode = (text) => new TextEncoder().encode(text);

/** UTF-8, or UTF-16 that starts with a byte-order mark. */
export function decode(bytes) {
  const marks = { fffe: "utf-16le", feff: "utf-16be" };
  return new TextDecoder(marks[(bytes[0] * 256 + bytes[1]).toString(16)] ?? "utf-8").decode(bytes);
}

/** Whether a path from the game's folder stays inside it, and is one that any system could have. */
export function isPlainPath(name) {
  const isPlain = (part) => /^[^.\\:*?"<>|\p{C}][^\\:*?"<>|\p{C}]{0,99}$/u.test(part);
  return typeof name === "string" && name.length <= 300 && name.split("/").every(isPlain);
}

export class Files {
  #files = new Map();
  #listeners = [];
  writes = 0;

  constructor(entries) {
    for (const [path, bytes] of entries) this.write(path, bytes);
  }

  /** `listener` is given the path of each file that is written or removed. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  stamp(path) {
    const file = this.#files.get(path);
    return file ? { bytes: file.bytes.length, write: file.write } : null;
  }

  /** All that are below a folder, as paths from it. */
  list(folder) {
    const prefix = folder.endsWith("/") ? folder : `${folder}/`;
    return [...this.#files.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  }

  entries() {
    return [...this.#files].map(([path, file]) => [path, file.bytes]);
  }

  read(path) {
    return this.#files.get(path)?.bytes ?? null;
  }

  readText(path) {
    return this.#files.has(path) ? decode(this.read(path)) : null;
  }

  /** Null removes the file. */
  write(path, bytes) {
    this.writes++;
    if (bytes) this.#files.set(path, { bytes, write: this.writes });
    else this.#files.delete(path);
    for (const listener of this.#listeners) listener(path);
  }
}
