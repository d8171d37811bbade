// The canvas: WebGL through miniquad's `gl.js`, its size, and full screen.
/* global canvas, gl, importObject, wasm_exports: writable, wasm_memory: writable, UTF8ToString */

import { copyText } from "./notices.js";

const RENDERER = 0x1f01;

/** miniquad later asks for the context with no options, and is given this one. */
export function openWebGl() {
  return canvas.getContext("webgl2", { alpha: false, antialias: false }) !== null;
}

/** miniquad's imports, with what they lack. `onFullScreen` is told of a request that the browser refuses. */
export function graphicsImports(onFullScreen) {
  const { glGetString } = importObject.env;
  return {
    ...importObject.env,
    glRenderbufferStorage: (...parameters) => gl.renderbufferStorage(...parameters),
    // Auto quality asks whether the processor does the drawing, which some browsers say only under another name.
    glGetString(name) {
      const isMasked = name === RENDERER && gl.getParameter(name) === "WebKit WebGL";
      const info = isMasked ? gl.getExtension("WEBGL_debug_renderer_info") : null;
      return glGetString(info?.UNMASKED_RENDERER_WEBGL ?? name);
    },
    // `game.js` has the loop and the listeners.
    run_animation_loop() {},
    sapp_set_clipboard: (text, length) => void copyText(UTF8ToString(text, length)),
    sapp_set_fullscreen(isOn) {
      if (Boolean(isOn) === (document.fullscreenElement === canvas)) return;
      // A setting from the last visit must wait for the player's say-so.
      if (isOn && navigator.userActivation?.isActive === false) return queueMicrotask(() => onFullScreen(false));
      const change = async () => (isOn ? canvas.requestFullscreen() : document.exitFullscreen());
      change().catch(() => onFullScreen(document.fullscreenElement === canvas));
    },
  };
}

/** `gl.js` reaches the runtime through these globals. */
export function connectGraphics(runtime) {
  wasm_exports = runtime.exports;
  wasm_memory = runtime.exports.memory;
}

/** Gives the canvas a pixel for each of the display's. */
export function fitCanvas(runtime) {
  const sides = [canvas.clientWidth, canvas.clientHeight];
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width === width && canvas.height === height) return;
  Object.assign(canvas, { width, height });
  runtime.call("resize", width, height);
}
