// The keys, the mouse and gamepads, as miniquad's events. Its own listeners would take every copy and paste on
// the page, and know nothing of Cmd.
/* global canvas, into_sapp_keycode, into_sapp_mousebutton */

import { encode } from "./files.js";

const [SHIFT, CTRL, ALT] = [1, 2, 4];
/** With Ctrl, these are the workbench's. Any other is the browser's. */
const SHORTCUTS = /^([abcdfgsxyz/ ]|Arrow.*|Home|End|Backspace|Delete)$/i;
const BROWSER_KEYS = ["F5", "F6", "F12"];
/** Rust takes this for one notch of a wheel. */
const WHEEL_NOTCH = 120;
const NOTCHES_BY_DELTA_MODE = [1 / 100, 1 / 3, 1];

/** Cmd is Ctrl here. AltGr is neither Ctrl nor Alt, though Windows reports it as both. */
const isCommand = (event) => (event.ctrlKey && !event.altKey) || event.metaKey;
const modifiers = (event) => (event.shiftKey && SHIFT) | (isCommand(event) && CTRL) | (event.altKey && ALT);

/** A key's place on the keyboard, but a shortcut goes by its letter. */
function keyCode(event) {
  const isLetter = isCommand(event) && /^[a-z]$/i.test(event.key);
  const code = isLetter ? `Key${event.key.toUpperCase()}` : event.code.replace("Meta", "Control");
  return code ? into_sapp_keycode(code) : undefined;
}

export function listenToKeys(runtime, hasWorkbench) {
  /** The code that each key was pressed with, by its place. */
  const held = new Map();
  const release = (place, mods) => {
    if (held.has(place)) runtime.call("key_up", held.get(place), mods);
    held.delete(place);
  };
  const releaseAll = () => [...held.keys()].forEach((place) => release(place, 0));

  canvas.addEventListener("keydown", (event) => {
    const leavesCanvas = event.key === "Tab" && (event.shiftKey || !hasWorkbench);
    const isPaste = isCommand(event) && event.key.toLowerCase() === "v";
    if (leavesCanvas || isPaste || BROWSER_KEYS.includes(event.key)) return;
    if (!isCommand(event) || SHORTCUTS.test(event.key)) event.preventDefault();
    const code = keyCode(event);
    if (code !== undefined) {
      if (held.get(event.code) !== code) release(event.code, modifiers(event));
      held.set(event.code, code);
      runtime.call("key_down", code, modifiers(event), event.repeat);
    }
    if ([...event.key].length === 1 && !isCommand(event)) runtime.call("key_press", event.key.codePointAt(0));
  });
  canvas.addEventListener("keyup", (event) => {
    // A Mac reports no release of a key while Cmd is down.
    if (event.key === "Meta") releaseAll();
    else release(event.code, modifiers(event));
  });
  canvas.addEventListener("blur", releaseAll);

  document.addEventListener("paste", (event) => {
    const bytes = encode(event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n"));
    if (document.activeElement !== canvas || bytes.length === 0) return;
    event.preventDefault();
    const address = runtime.call("allocate_vec_u8", bytes.length);
    runtime.bytesAt(address, bytes.length).set(bytes);
    runtime.call("on_clipboard_paste", address, bytes.length);
    for (const name of ["key_down", "key_up"]) runtime.call(name, into_sapp_keycode("KeyV"), CTRL, false);
  });
}

export function listenToMouse(runtime) {
  const pixelOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) * devicePixelRatio, (event.clientY - box.top) * devicePixelRatio];
  };
  // A drag goes on outside the canvas.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("mousemove", (event) => runtime.call("mouse_move", ...pixelOf(event)));
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    getSelection().removeAllRanges();
    canvas.focus({ preventScroll: true });
    runtime.call("mouse_down", ...pixelOf(event), into_sapp_mousebutton(event.button));
  });
  canvas.addEventListener("mouseup", (event) => {
    runtime.call("mouse_up", ...pixelOf(event), into_sapp_mousebutton(event.button));
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const turnWheel = (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    // With Shift, browsers turn a wheel sideways themselves.
    const notches = (event.deltaY || (event.shiftKey ? event.deltaX : 0)) * NOTCHES_BY_DELTA_MODE[event.deltaMode];
    runtime.call("mouse_wheel", 0, -notches * WHEEL_NOTCH);
  };
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}

/** It throws in a frame that may not have them, which the runtime takes for none. */
export function readGamepads() {
  const pads = [...navigator.getGamepads()].filter((pad) => pad?.connected);
  return pads.map(({ buttons, axes }) => ({ buttons: buttons.map((it) => it.pressed), stick: [axes[0] ?? 0, axes[1] ?? 0] }));
}
