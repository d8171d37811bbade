// Loads the export, starts the game, and makes `window.gloam`.

import { Edits } from "./edits.js";
import { Files, encode, isPlainPath } from "./files.js";
import { Game } from "./game.js";
import { byId, showFailure } from "./notices.js";
import { Playground } from "./playground.js";
import { openWebGl } from "./screen.js";
import { openLink } from "./sharing.js";

async function fetchFile(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url.split("?")[0]}`);
  return response;
}

/** The sizes come from the index, since a server that compresses a file does not give its true length. */
async function download({ url, bytes: size }) {
  const [reader, bytes] = [(await fetchFile(url)).body.getReader(), new Uint8Array(size)];
  let filled = 0;
  for (let chunk; (chunk = (await reader.read()).value); ) {
    if (filled + chunk.length <= size) bytes.set(chunk, filled);
    filled += chunk.length;
    byId("progress").value += chunk.length;
  }
  if (filled !== size) throw new Error(`${url.split("?")[0]} is not the size that was exported; upload it again`);
  return bytes;
}

function unpack(index, pack) {
  let end = 0;
  return new Map(index.files.map(([path, size]) => [`/${path}`, pack.subarray(end, (end += size))]));
}

/** What `window.gloam` does, once the game has loaded. docs/web.md describes it. */
function scriptingInterface(game, files, folder) {
  const pathOf = (name) => {
    if (!isPlainPath(name)) throw new Error(`${name} is not a path inside the game's folder, such as scripts/wolf.rhai`);
    return folder + name;
  };
  return {
    state: () => game.runtime.ask("state"),
    read: (name) => files.readText(pathOf(name)),
    write(name, text) {
      if (typeof text !== "string") throw new TypeError("write takes a path and a text");
      files.write(pathOf(name), encode(text));
      game.ask("reload");
    },
    play: (choices) => game.restart(choices),
    sim: ({ ticks, every = 1, ...choices }) => game.runtime.ask({ sim: { run: game.describeRun(choices), ticks, every } }),
  };
}

async function load() {
  const index = await (await fetchFile("game.json", { cache: "no-cache" })).json();
  document.title = index.title;
  byId("cover-text").textContent = index.title;
  Object.assign(byId("progress"), { max: index.runtime.bytes + index.pack.bytes, value: 0 });
  const compiling = download(index.runtime).then((bytes) => WebAssembly.compile(bytes));
  const [module, pack] = await Promise.all([compiling, download(index.pack)]);

  const [published, folder] = [unpack(index, pack), `/${index.launch.dir}/`];
  const files = new Files(published);
  const game = await Game.load(index, module, files);
  const query = new URLSearchParams(location.search);
  const choices = { room: query.get("room") || undefined, seed: query.get("seed") || undefined };
  if (index.launch.has_workbench) {
    const link = await openLink({ module, published, folder, game });
    const edits = new Edits(index.id, files, published, link);
    const playground = new Playground({ index, folder, files, game, edits, link });
    game.start({ ...choices, room: choices.room ?? link?.room });
    playground.begin();
  } else {
    game.start(choices);
  }
  return scriptingInterface(game, files, folder);
}

if (!window.WebAssembly) {
  showFailure("This game needs WebAssembly, which this browser does not have or has turned off.");
} else if (!openWebGl()) {
  showFailure("This game needs WebGL 2, which this browser does not have or has turned off. Turn on graphics acceleration in its settings, or try another browser.");
} else {
  const loading = load();
  const later = (name) => async (...parameters) => (await loading)[name](...parameters);
  window.gloam = { state: () => null, read: later("read"), write: later("write"), play: later("play"), sim: later("sim") };
  loading.then(
    (functions) => Object.assign(window.gloam, functions),
    (error) => showFailure(`The game cannot be loaded: ${error.message}.`),
  );
}
