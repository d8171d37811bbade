// The running game: its frames, its saved game and settings, and what it is told of the page.
/* global canvas */

import { decode, encode } from "./files.js";
import { listenToKeys, listenToMouse, readGamepads } from "./input.js";
import { byId, hideBanner, showBanner, showFailure } from "./notices.js";
import { Refusal, Runtime } from "./runtime.js";
import { connectGraphics, fitCanvas, graphicsImports } from "./screen.js";
import { Sound } from "./sound.js";
import { StoredTexts } from "./storage.js";

/** The runtime keeps its saved game and its settings here. */
export const STORED_FOLDER = "/stored/";

export class Game {
  runtime;
  sound;
  /** Called after each frame. */
  onFrame = () => {};
  #index;
  #files;
  #stored;
  #density = devicePixelRatio;
  #hasStopped = false;

  /** `index` is the export's `game.json`. */
  static async load(index, module, files) {
    const game = new Game();
    [game.#index, game.#files, game.#stored] = [index, files, new StoredTexts("saves", index.id)];
    const takeUp = (path, text) => files.write(path, text === null ? null : encode(text));
    for (const [path, text] of game.#stored.entries()) takeUp(path, text);
    game.#stored.onOutsideChange(takeUp);
    const functions = {
      print: (message) => console.info(message),
      write: (path, bytes) => game.#write(path, bytes),
      rename(from, to) {
        game.#write(to, files.read(from));
        game.#write(from, null);
      },
      gamepads: readGamepads,
      stop: (cause) => game.#stop(cause),
    };
    game.runtime = await Runtime.start(module, files, functions, graphicsImports((fullScreen) => game.ask({ fullScreen })));
    game.runtime.onCrash = (error) => {
      console.error(error);
      game.#stop(error.message);
    };
    connectGraphics(game.runtime);
    return game;
  }

  /** As the runtime takes them. `choices` may have a `room`, a `seed` and the text of an input file as `inputs`. */
  describeRun({ room, seed, inputs } = {}) {
    const { id, launch } = this.#index;
    return { id, launch, room, inputs, seed: seed?.toString(), random: Math.floor(Math.random() * 2 ** 32) };
  }

  /** From the title, if `choices` cannot be run. */
  start(choices) {
    let run = this.describeRun(choices);
    try {
      this.runtime.ask({ check: run });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showBanner("start", `The game starts from its title, since ${error.message}`);
      run = this.describeRun();
    }
    this.runtime.ask({ start: run });
    this.sound = new Sound(this.runtime);
    this.#listen();
    byId("cover").hidden = true;
    this.#frame();
    canvas.tabIndex = 0;
    // In a frame, taking the focus would take the keys from the page around it.
    if (window.top === window) canvas.focus();
  }

  restart(choices) {
    this.ask({ restart: this.describeRun(choices) });
  }

  ask(request) {
    return this.runtime.ask({ game: request });
  }

  #frame() {
    if (this.#hasStopped) return;
    requestAnimationFrame(() => this.#frame());
    fitCanvas(this.runtime);
    if (this.#density !== devicePixelRatio) this.ask({ density: (this.#density = devicePixelRatio) });
    this.runtime.call("frame");
    this.sound.feed();
    this.onFrame();
  }

  #listen() {
    listenToKeys(this.runtime, this.#index.launch.has_workbench);
    listenToMouse(this.runtime);
    addEventListener("blur", () => this.ask("pause"));
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) return;
      this.ask("keep");
      this.ask("pause");
    });
    addEventListener("pagehide", () => this.ask("keep"));
    document.addEventListener("fullscreenchange", () => this.ask({ fullScreen: document.fullscreenElement === canvas }));
    canvas.addEventListener("webglcontextlost", () => {
      this.ask("keep");
      this.#stop("the browser took its graphics away");
    });
  }

  /** What cannot be stored still lasts as long as the tab. */
  #write(path, bytes) {
    this.#files.write(path, bytes);
    if (!path.startsWith(STORED_FOLDER)) return;
    const fault = this.#stored.set(path, bytes && decode(bytes));
    if (!fault) return hideBanner("saves");
    showBanner("saves", `Your saved game and settings will not outlast this tab, since ${fault}.`);
    throw new Error(fault);
  }

  #stop(cause) {
    this.#hasStopped = true;
    showFailure(`The game has stopped: ${cause}. Reload the page to start it again.`);
  }
}
