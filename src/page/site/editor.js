// The editor: an ordinary text area over rows that the runtime colours. Every change is a save.

import { Completions } from "./completion.js";
import { encode } from "./files.js";
import { byId, element } from "./notices.js";

/** In pixels, as in `page.css`. */
const [ROW, GUTTER] = [20, 44];
const MOVES_CARET = /^(Arrow|Home|End|Page)/;
const INDENT = "    ";
/** Keys that come quicker than this many milliseconds are one save. */
const SAVE_DELAY = 15;
const USUAL_HELP = { help: "Edits are live as you type, and stay in this browser. Ctrl+Space lists names. Esc goes to the game." };

export class Editor {
  /** The open file's name, as in messages. */
  name = null;
  #area = byId("text");
  #parts;
  #completions;
  #problems = [];
  #lineEnd = "\n";
  #saveTimer = null;
  #isSaving = false;
  #isDrawDue = false;
  /** Where each file was left, by its name. */
  #places = new Map();

  /** `pathOf` gives a file's path from its name, and `leave` gives the keys to the game. */
  constructor({ files, game, pathOf, leave }) {
    this.#parts = { files, game, pathOf, leave };
    this.#completions = new Completions({
      accept: (word, text) => this.#replace(...word, text),
      explain: (item) => this.#explain(item),
    });
    const area = this.#area;
    area.oninput = (event) => this.#typed(event);
    area.onkeydown = (event) => {
      if (!event.isComposing && this.#press(event)) event.preventDefault();
    };
    area.onkeyup = ({ key }) => {
      if (MOVES_CARET.test(key) && !this.#completions.isOpen) this.#assist("help");
    };
    area.onclick = () => this.#assist("help");
    area.onscroll = () => this.#draw();
    area.onblur = () => this.#completions.close();
    new ResizeObserver(() => this.#drawSoon()).observe(area);
    addEventListener("pagehide", () => this.save());
    files.onChange((path) => !this.#isSaving && this.name !== null && path === pathOf(this.name) && this.#read());
    this.#explain(null);
  }

  /** `position` has a line and a column, both from 1. */
  open(name, position) {
    const area = this.#area;
    if (name !== this.name) {
      this.save();
      this.#places.set(this.name, [area.selectionStart, area.scrollLeft, area.scrollTop]);
      this.name = name;
      this.#read(this.#places.get(name) ?? [0, 0, 0]);
      this.#explain(null);
    }
    if (!position) return;
    const lines = area.value.split("\n", position.line);
    const before = [...lines.pop()].slice(0, position.column - 1).join("");
    const caret = [...lines, before].join("\n").length;
    area.setSelectionRange(caret, caret);
    area.focus();
    area.scrollTop = position.line * ROW - area.clientHeight / 2;
  }

  /** Those of any file. */
  markProblems(problems) {
    this.#problems = problems;
    this.#drawSoon();
  }

  /** Does nothing if nothing has been typed since the last time. */
  save() {
    if (this.#saveTimer === null) return;
    clearTimeout(this.#saveTimer);
    const { files, game, pathOf } = this.#parts;
    [this.#saveTimer, this.#isSaving] = [null, true];
    files.write(pathOf(this.name), encode(this.#area.value.replaceAll("\n", this.#lineEnd)));
    this.#isSaving = false;
    game.ask("reload");
  }

  #read([caret, left, top] = [this.#area.selectionStart, this.#area.scrollLeft, this.#area.scrollTop]) {
    const text = this.#parts.files.readText(this.#parts.pathOf(this.name)) ?? "";
    this.#lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    this.#area.value = text;
    this.#area.setSelectionRange(caret, caret);
    this.#area.scrollTo(left, top);
    this.#completions.close();
    this.#drawSoon();
  }

  #typed({ inputType, data }) {
    this.#draw();
    clearTimeout(this.#saveTimer);
    const isTyping = inputType === "insertText" && /^[\w.":]$/.test(data ?? "");
    this.#saveTimer = setTimeout(() => this.save(), SAVE_DELAY);
    this.#assist(isTyping || (this.#completions.isOpen && inputType === "deleteContentBackward") ? "offer" : "help");
  }

  /** Says whether the key is used up. */
  #press(event) {
    const { value, selectionStart: start, selectionEnd: end } = this.#area;
    const [isCommand, lineStart] = [event.ctrlKey || event.metaKey, value.slice(0, start).lastIndexOf("\n") + 1];
    if (this.#completions.press(event.key)) return true;
    if (MOVES_CARET.test(event.key)) this.#completions.close();
    if (event.key === "Escape") this.#parts.leave();
    else if (isCommand && event.key === "s") this.save();
    else if (isCommand && event.key === " ") this.#assist("list");
    else if (event.key === "Enter" && !isCommand) {
      const line = value.slice(lineStart, start);
      this.#replace(start, end, `\n${line.match(/^[ \t]*/)[0]}${/[[{(]$/.test(line) ? INDENT : ""}`);
    } else if (event.key === "Tab" && !event.shiftKey && start === end) this.#replace(start, end, INDENT);
    else if (event.key === "Tab") {
      const lines = value.slice(lineStart, end);
      const shifted = event.shiftKey ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
      if (shifted !== lines) this.#replace(lineStart, end, shifted);
      if (start !== end) this.#area.setSelectionRange(lineStart, lineStart + shifted.length);
    } else return false;
    return true;
  }

  /** As if it were typed, so that undo knows of it. */
  #replace(start, end, text) {
    this.#area.setSelectionRange(start, end);
    document.execCommand("insertText", false, text);
  }

  /** `wanted` is "help" alone, an "offer" of names if some are begun, or a "list" of them in any case. */
  #assist(wanted) {
    const { value, selectionEnd: caret, scrollLeft, scrollTop } = this.#area;
    const [before, after] = [value.slice(0, caret), value.slice(caret)];
    const answer = this.#parts.game.ask({ assist: { path: this.name, before, after, asked: wanted === "list" } });
    this.#explain(answer?.help);
    const offer = wanted === "help" ? null : answer?.completions ?? null;
    const lines = value.slice(0, offer?.word[0]).split("\n");
    const top = (lines.length - 1) * ROW - scrollTop;
    this.#completions.show(offer, offer && { top, bottom: top + ROW, left: GUTTER + widthOf(lines.at(-1)) - scrollLeft });
  }

  #explain(item) {
    const { detail, help } = item ?? USUAL_HELP;
    byId("help").replaceChildren(element("code", {}, detail ?? ""), help.replaceAll("`", ""));
  }

  #drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => this.#draw());
  }

  /** Only the rows that can be seen. */
  #draw() {
    this.#isDrawDue = false;
    const { value: text, scrollLeft, scrollTop, clientHeight } = this.#area;
    const [first, count] = [Math.max(0, Math.floor(scrollTop / ROW)), Math.ceil(clientHeight / ROW) + 1];
    const lines = text.split("\n", first + count).slice(first);
    // A runtime that has crashed colours nothing, and the text must still be there to mend.
    const coloured = this.#parts.game.runtime.ask({ colour: { path: this.name ?? "", text, first, count } });
    const problemAt = (index) => this.#problems.find((it) => it.file === this.name && it.line === first + index + 1);
    const rows = lines.map((line, index) => drawRow(line, coloured?.[index] ?? [[null, line]], problemAt(index)));
    const numbers = rows.map(({ className }, index) => element("div", { className }, first + index + 1));
    byId("rows").replaceChildren(...rows);
    byId("line-numbers").replaceChildren(...numbers);
    byId("rows").style.translate = `${-scrollLeft}px ${first * ROW - scrollTop}px`;
    byId("line-numbers").style.translate = `0 ${first * ROW - scrollTop}px`;
  }
}

/** Past this many pieces, the rest of a line is not coloured. */
const MAX_PIECES = 500;

function drawRow(line, pieces, problem) {
  const spans = pieces.slice(0, MAX_PIECES).map(([kind, text]) => element("span", { className: kind ?? "" }, text));
  const rest = pieces.slice(MAX_PIECES).map(([, text]) => text).join("");
  const row = element("div", { className: problem?.severity ?? "" }, ...spans, rest);
  if (problem) {
    const before = [...line].slice(0, problem.column - 1).join("");
    const [word] = line.slice(before.length).match(/^"[^"]*"|^\w+|^./u) ?? ["\u00a0"];
    row.prepend(element("span", { className: "mark" }, before, element("u", {}, word)));
    row.append(element("span", { className: "message" }, problem.message));
  }
  return row;
}

function widthOf(text) {
  const probe = byId("rows").appendChild(element("span", {}, text));
  const width = probe.offsetWidth;
  probe.remove();
  return width;
}
