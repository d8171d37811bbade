// The page of a game that was exported with its workbench: the bar, the files and the editor beside the game.
/* global canvas */

import { Editor } from "./editor.js";
import { FileList } from "./file_list.js";
import { encode, isPlainPath } from "./files.js";
import { STORED_FOLDER } from "./game.js";
import { ask, byId, element, showBanner } from "./notices.js";
import { share, showVisit } from "./sharing.js";
import { zip } from "./zip.js";

const EDITABLE = /\.(rhai|ron|glsl)$/i;
const NEW_FILES = [
  [/^scripts\/[^/]+\.rhai$/, (stem) => `personality("${stem}", #{\n    brain: forever(wander(6)),\n});\n`],
  [/^scripts\/.+\.rhai$/, () => "// Import this from a script.\n"],
  [/^levels\/[^/]+\.ron$/, () => emptyRoom()],
];

function emptyRoom() {
  const rows = ["#".repeat(24), ...Array(7).fill(`#${".".repeat(22)}#`), `#..@${".".repeat(19)}#`, "#".repeat(24)];
  return `(\n    tiles: r"\n${rows.map((row) => `        ${row}\n`).join("")}    ",\n    legend: {},\n)\n`;
}

const isPressed = (id) => byId(id).ariaPressed === "true";

export class Playground {
  #index;
  #folder;
  #files;
  #game;
  #edits;
  #link;
  #editor;
  #fileList = new FileList((name) => this.#pick(name));
  /** The runtime's last answers. */
  #status = { room: null, revision: null, problems: [], atTitle: false, workbench: false };
  #rooms = [];

  constructor({ index, folder, files, game, edits, link }) {
    [this.#index, this.#folder, this.#files, this.#game, this.#edits, this.#link] = [index, folder, files, game, edits, link];
    this.#editor = new Editor({ files, game, pathOf: (name) => this.#pathOf(name), leave: () => canvas.focus() });
    byId("title").textContent = index.title;
    for (const id of ["bar", "files", "editor", "divider", "focus-hint"]) byId(id).hidden = false;
    if (edits.isVisiting) showVisit(edits);
  }

  /** Once the game has started. */
  begin() {
    this.#game.onFrame = () => this.#follow();
    this.#files.onChange((path) => path.startsWith(STORED_FOLDER) || this.#showFiles());
    this.#connectBar();
    this.#connectPanes();
    this.#game.ask({ hasEditor: true });
    this.#follow();
    const edited = [...this.#edits.changed].map((path) => this.#nameOf(path));
    const broken = this.#status.problems.filter((it) => it.severity === "error").map((it) => it.file);
    const scripts = this.#names().filter((name) => /^scripts\/[^/]+$/.test(name));
    const likeliest = [this.#link?.file, ...broken, this.#scriptOf(this.#status.room), ...edited, ...scripts];
    const first = [...likeliest, ...this.#names()].find((name) => this.#names().includes(name));
    if (first) this.#open(first);
  }

  /** A file outside the game's folder goes by its whole path. */
  #pathOf(name) {
    return name.startsWith("/") ? name : this.#folder + name;
  }

  #nameOf(path) {
    return path.startsWith(this.#folder) ? path.slice(this.#folder.length) : path;
  }

  #gameFiles() {
    return this.#files.entries().filter(([path]) => !path.startsWith(STORED_FOLDER));
  }

  #names() {
    return this.#gameFiles().map(([path]) => this.#nameOf(path)).filter((name) => EDITABLE.test(name));
  }

  #connectBar() {
    const toggle = (id, then) => {
      byId(id).onclick = () => {
        byId(id).ariaPressed = !isPressed(id);
        then();
      };
    };
    toggle("show-files", () => this.#layOut());
    toggle("show-editor", () => {
      this.#layOut();
      this.#game.ask({ hasEditor: isPressed("show-editor") });
    });
    toggle("play-sound", () => this.#game.sound.setMuted(!isPressed("play-sound")));
    byId("show-workbench").onclick = () => {
      this.#game.ask("toggleWorkbench");
      canvas.focus();
    };
    byId("room").onchange = ({ target: { value: room } }) => {
      this.#play(room);
      if (this.#scriptOf(room)) this.#open(this.#scriptOf(room));
    };
    byId("restart").onclick = () => this.#play(byId("room").value);
    byId("reset").onclick = () => this.#reset();
    byId("download").onclick = () => this.#download();
    byId("share").onclick = () => this.#share();
  }

  #connectPanes() {
    byId("text").onfocus = () => this.#game.ask("resume");
    byId("new-file").onclick = () => this.#addFile();
    byId("revert").onclick = () => this.#revert(this.#editor.name);
    byId("watch").onclick = () => this.#play(this.#roomOf(this.#editor.name).name);
    const divider = byId("divider");
    divider.onpointerdown = ({ pointerId }) => divider.setPointerCapture(pointerId);
    divider.onmousedown = (event) => event.preventDefault();
    divider.onpointermove = ({ pointerId, clientX }) => {
      if (!divider.hasPointerCapture(pointerId)) return;
      byId("editor").style.setProperty("--editor-width", `${clientX - byId("editor").offsetLeft}px`);
    };
  }

  #layOut() {
    const hasEditor = isPressed("show-editor");
    byId("files").hidden = !isPressed("show-files") || !hasEditor;
    byId("editor").hidden = byId("divider").hidden = byId("show-files").disabled = !hasEditor;
  }

  /** Shows whatever has changed in the game since the last frame. */
  #follow() {
    const [before, status] = [this.#status, this.#game.ask("status")];
    if (!status || JSON.stringify(status) === JSON.stringify(before)) return;
    this.#status = status;
    if (status.revision !== before.revision || status.room !== before.room) this.#rooms = this.#game.ask("rooms");
    this.#showRooms();
    this.#showProblems();
    this.#showFiles();
    byId("show-workbench").ariaPressed = status.workbench;
    byId("focus-hint").hidden = status.workbench;
    if (status.workbench === before.workbench) return;
    // The workbench needs the whole height.
    document.body.classList.toggle("workbench", status.workbench);
    byId("show-files").ariaPressed = !status.workbench;
    this.#layOut();
  }

  #showRooms() {
    const [select, names] = [byId("room"), ["", ...this.#rooms.map((room) => room.name)]];
    if (names.join() !== [...select.options].map((option) => option.value).join()) {
      select.replaceChildren(...names.map((name) => new Option(name || "Title screen", name)));
    }
    select.value = this.#status.atTitle ? "" : this.#status.room ?? "";
  }

  #showProblems() {
    const problems = [...this.#status.problems].sort((a, b) => a.severity.localeCompare(b.severity));
    const row = (problem) => {
      const { severity, file, line, column, message } = problem;
      const onclick = () => this.#names().includes(file) && this.#open(file, problem);
      const place = element("b", {}, `${file}:${line}:${column}`);
      return element("li", {}, element("button", { className: severity, onclick }, place, ` ${message}`));
    };
    byId("problems").replaceChildren(...problems.map(row));
    this.#editor.markProblems(problems);
  }

  #showFiles() {
    const [names, current] = [this.#names(), this.#editor.name];
    if (current !== null && names.length > 0 && !names.includes(current)) return this.#open(names[0]);
    const edited = new Set([...this.#edits.changed].map((path) => this.#nameOf(path)));
    const broken = new Set(this.#status.problems.filter((it) => it.severity === "error").map((it) => it.file));
    this.#fileList.show(names, { current, edited, broken });
    const room = this.#roomOf(current);
    byId("file-name").textContent = current;
    byId("watch").hidden = !room || (room.name === this.#status.room && !this.#status.atTitle);
    byId("watch").textContent = `Go to ${room?.name}`;
    byId("revert").hidden = !edited.has(current);
    byId("revert").textContent = current && this.#edits.isPublished(this.#pathOf(current)) ? "Revert" : "Delete";
    byId("reset").disabled = edited.size === 0;
  }

  /** A room that shows a file: this one, else the one of its name, else the one with least else in it. */
  #roomOf(name) {
    const rooms = this.#rooms.filter((room) => room.file === name || room.scripts.includes(name));
    rooms.sort((a, b) => a.scripts.length - b.scripts.length);
    const here = this.#status.atTitle ? null : rooms.find((room) => room.name === this.#status.room);
    return here ?? rooms.find((room) => name === `scripts/${room.name}.rhai`) ?? rooms[0];
  }

  /** The script of a room's name, else the one that fewest other rooms use. */
  #scriptOf(name) {
    const scripts = this.#rooms.find((room) => room.name === name)?.scripts ?? [];
    const uses = (script) => this.#rooms.filter((room) => room.scripts.includes(script)).length;
    return scripts.find((script) => script === `scripts/${name}.rhai`) ?? [...scripts].sort((a, b) => uses(a) - uses(b))[0];
  }

  #open(name, position) {
    this.#editor.open(name, position);
    this.#showFiles();
  }

  /** From the title, where no game is lost by it, this goes to the file's room too. */
  #pick(name) {
    this.#open(name);
    if (this.#status.atTitle && this.#roomOf(name)) this.#play(this.#roomOf(name).name);
  }

  /** No room is the title. */
  #play(room) {
    this.#editor.save();
    try {
      this.#game.restart({ room: room || undefined });
    } catch (error) {
      return showBanner("start", `That cannot be played: ${error.message}`);
    }
    const address = new URL(location.href);
    if (room) address.searchParams.set("room", room);
    else address.searchParams.delete("room");
    history.replaceState(null, "", address);
    canvas.focus();
  }

  /** Has the editor and the workbench save what they hold. */
  #saveAll() {
    this.#editor.save();
    this.#game.ask("keep");
  }

  async #addFile(value = "scripts/my_enemy.rhai", complaint = "") {
    const name = (await ask(`${complaint}Name a new script or room.`, "Create", { value }))?.trim();
    if (name === undefined) return;
    const template = isPlainPath(name) && NEW_FILES.find(([pattern]) => pattern.test(name))?.[1];
    if (!template) return this.#addFile(name, "That is not like scripts/bat.rhai or levels/cave.ron. ");
    const isTaken = this.#names().some((other) => other.toLowerCase() === name.toLowerCase());
    if (isTaken) return this.#addFile(name, "That file is there already. ");
    this.#files.write(this.#pathOf(name), encode(template(name.split("/").at(-1).replace(/\.\w+$/, ""))));
    this.#open(name);
  }

  async #revert(name) {
    this.#saveAll();
    const verb = byId("revert").textContent;
    if ((await ask(`${verb} ${name}? Your edits to it will be lost.`, verb)) !== null) this.#edits.revert(this.#pathOf(name));
  }

  async #reset() {
    this.#saveAll();
    const question = `Go back to the game as it was published? The edits to ${this.#edits.changed.size} of its files will be lost.`;
    if ((await ask(question, "Reset")) === null) return;
    this.#edits.reset();
    // A room that the edits added has gone with them.
    const room = this.#rooms.find((it) => it.name === byId("room").value);
    this.#play(room && this.#files.read(this.#pathOf(room.file)) ? room.name : "");
  }

  #download() {
    this.#saveAll();
    const { title, launch } = this.#index;
    const top = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").toLowerCase() || "game";
    // Files that the game uses from outside its folder must stay where it expects them.
    const root = this.#gameFiles().every(([path]) => path.startsWith(this.#folder)) ? this.#folder : "/";
    const inArchive = (path) => `${top}/${path.slice(root.length)}`;
    const href = URL.createObjectURL(zip(this.#gameFiles().map(([path, bytes]) => [inArchive(path), bytes])));
    element("a", { href, download: `${top}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const flags = [
      ["--dir", inArchive(this.#folder).slice(0, -1)],
      ["--level", launch.level && inArchive(`/${launch.level}`)],
      ["--room", launch.room],
      ...launch.set.map((set) => ["--set", set]),
    ];
    const quoted = (word) => (/^[\w./=-]+$/.test(word) ? word : JSON.stringify(word));
    const command = flags.filter(([, value]) => value).flat().map(quoted).join(" ");
    showBanner("download", `Unpack ${top}.zip, and beside it run: gloam ${command}`);
  }

  #share() {
    this.#saveAll();
    const files = [...this.#edits.changed].map((path) => [this.#nameOf(path), this.#files.readText(path)]);
    return share({ room: byId("room").value || undefined, file: this.#editor.name ?? undefined, files });
  }
}
