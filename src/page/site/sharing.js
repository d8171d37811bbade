// Making a share link, and opening one.

import { encode } from "./files.js";
import { isShareFragment, isShareable, readFragment, writeFragment } from "./link.js";
import { ask, copyText, hideBanner, showBanner } from "./notices.js";
import { crc32 } from "./zip.js";

/** A shared version may take this many milliseconds longer than this many times the published game. */
const [SPARE_TIME, SLOWDOWN] = [2000, 3];

const leaveLink = () => history.replaceState(null, "", location.pathname + location.search);

/** What the address's fragment holds, with its files by path; null if there is no link, or it is refused. */
export async function openLink({ module, published, folder, game }) {
  addEventListener("hashchange", () => location.reload());
  if (!isShareFragment(location.hash)) return null;
  try {
    const { room, file, files: named } = await readFragment(location.hash);
    const files = new Map(named.map(([name, text]) => [folder + name, text]));
    if (files.size > 0) await tryAside({ module, published, shared: files, run: game.describeRun({ room }) });
    return { id: crc32(encode(location.hash)), room, file, files };
  } catch (error) {
    showBanner("link", `The link was not opened, since ${error.message}.`);
    leaveLink();
    return null;
  }
}

async function tryAside(trial) {
  const worker = new Worker(new URL("trial.js", import.meta.url), { type: "module" });
  const began = performance.now();
  try {
    await new Promise((resolve, reject) => {
      const refuse = (cause) => reject(new Error(cause));
      worker.onerror = () => refuse("this browser could not try it safely");
      worker.onmessage = ({ data }) => {
        const allowed = SPARE_TIME + SLOWDOWN * (performance.now() - began);
        if (data === "ready") setTimeout(refuse, allowed, "its game takes too long to run");
        else if (data === "crashed") refuse("it crashes the game");
        else resolve();
      };
      worker.postMessage(trial);
    });
  } finally {
    worker.terminate();
  }
}

/** Says whose version this is, until the visitor keeps it or leaves it. */
export function showVisit(edits) {
  const hasOwn = edits.countOwn() > 0;
  const keep = async () => {
    const question = `Replace your own edits, in ${edits.countOwn()} of the game's files, with this version?`;
    if (edits.countOwn() === 0 || (await ask(question, "Replace mine")) !== null) edits.adopt();
  };
  const leave = () => location.assign(location.pathname);
  edits.onAdopt = () => {
    hideBanner("link");
    leaveLink();
  };
  showBanner("link", `This is a shared version of the game.${hasOwn ? " Your own edits are kept apart from it." : ""}`, {
    "Keep this version": keep,
    [hasOwn ? "Back to my edits" : "Back to the original"]: leave,
  });
}

/** `files` are pairs of a name and a text. */
export async function share({ room, file, files }) {
  const leftOut = files.map(([name]) => name).filter((name) => !isShareable(name));
  const shared = files.filter(([name]) => isShareable(name));
  let link;
  try {
    link = location.origin + location.pathname + (await writeFragment({ room, file, files: shared }));
  } catch (error) {
    return showBanner("share", `This version cannot be shared as a link, since ${error.message}. Download it instead.`);
  }
  const edited = ["no edits", "your edits to 1 file"][shared.length] ?? `your edits to ${shared.length} files`;
  const words = [
    copyText(link) ? "The link is copied." : "Copy this link.",
    `It carries ${edited}${room ? `, and starts in ${room}` : ""}.`,
    leftOut.length > 0 ? `A link cannot carry ${leftOut.join(", ")}.` : "",
  ];
  await ask(words.join(" "), "Done", { value: link, readOnly: true });
}
