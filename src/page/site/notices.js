// Everything that the page tells or asks the visitor. Words are only ever set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const banners = new Map();

/** It takes the place of the last on its topic. `actions` are functions by their labels. */
export function showBanner(topic, text, actions = { Dismiss: () => hideBanner(topic) }) {
  if (banners.get(topic)?.firstChild.textContent === text) return;
  hideBanner(topic);
  const buttons = Object.entries(actions).map(([label, onclick]) => element("button", { onclick }, label));
  banners.set(topic, element("div", { role: "alert" }, element("span", {}, text), ...buttons));
  byId("banners").append(banners.get(topic));
}

export function hideBanner(topic) {
  banners.get(topic)?.remove();
  banners.delete(topic);
}

/** Resolves to null if it is cancelled, and else to the text in its field, if it has one. */
export function ask(text, yes, { value, readOnly = false } = {}) {
  const [dialog, input] = [byId("dialog"), byId("dialog-input")];
  byId("dialog-text").textContent = text;
  byId("dialog-yes").textContent = yes;
  byId("dialog-no").hidden = readOnly;
  Object.assign(input, { hidden: value === undefined, value: value ?? "", readOnly });
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes" ? input.value : null);
  });
}

/** In place of the game. */
export function showFailure(text) {
  byId("cover").hidden = false;
  byId("progress").hidden = true;
  byId("cover-text").textContent = text;
}

/** Unlike `navigator.clipboard`, this works over plain HTTP and in a frame. Says whether it did. */
export function copyText(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}
