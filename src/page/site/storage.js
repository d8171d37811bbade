// Texts in the browser's storage, which may be full or forbidden.

export class StoredTexts {
  #prefix;

  /** Its keys are apart from those of any other `name`. */
  constructor(...name) {
    this.#prefix = `gloam:${JSON.stringify(name)}`;
  }

  /** None, where storage is forbidden. */
  entries() {
    try {
      const own = Object.entries(localStorage).filter(([key]) => key.startsWith(this.#prefix));
      return own.map(([key, text]) => [key.slice(this.#prefix.length), text]);
    } catch {
      return [];
    }
  }

  /** Null removes it. Returns why it could not be done, or null. */
  set(key, text) {
    try {
      if (text === null) localStorage.removeItem(this.#prefix + key);
      else localStorage.setItem(this.#prefix + key, text);
      return null;
    } catch (error) {
      const isFull = error.name === "QuotaExceededError";
      return isFull ? "the browser's storage is full" : "the browser forbids this page to use its storage";
    }
  }

  /** `listener` is given the key and the text of each change that another tab makes. */
  onOutsideChange(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(this.#prefix)) listener(key.slice(this.#prefix.length), newValue);
    });
  }
}
