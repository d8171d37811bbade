// A share link's fragment: `#share=`, then JSON that is deflated and in URL-safe Base64.

import { encode, isPlainPath } from "./files.js";

const PREFIX = "#share=";
const VERSION = 1;
const MAX_BYTES = 256 * 1024;
const MAX_FILES = 100;
const TOO_LARGE = "it holds more than the limit of 256 KiB";
const TOO_MANY = `it holds more than the limit of ${MAX_FILES} files`;
const DAMAGED = "it is damaged or cut short";
/** A piece unpacks to at most a thousand times this, so the limit is never passed by much. */
const PIECE_BYTES = 256;

/** Shaders stay out, since nothing can stop one that never ends. */
export const isShareable = (name) => isPlainPath(name) && /^(scripts|levels|assets)\/.+\.(rhai|ron)$/i.test(name);

export const isShareFragment = (fragment) => fragment.startsWith(PREFIX);

/** `files` are pairs of a name and a text. `file` is the one to show first. */
export async function writeFragment({ room, file, files }) {
  const json = encode(JSON.stringify({ version: VERSION, room, file, files }));
  if (json.length > MAX_BYTES) throw new Error(TOO_LARGE);
  if (files.length > MAX_FILES) throw new Error(TOO_MANY);
  const packed = new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("deflate")));
  const characters = Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return PREFIX + btoa(characters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The error's message says why it is refused. */
export async function readFragment(fragment) {
  if (fragment.length > 2 * MAX_BYTES) throw new Error(TOO_LARGE);
  let contents;
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    contents = JSON.parse(await unpack(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))));
  } catch (error) {
    throw new Error(error.message === TOO_LARGE ? TOO_LARGE : DAMAGED);
  }
  const { version, room, file, files } = contents ?? {};
  if (version > VERSION) throw new Error("it was made by a newer Gloam");
  const isText = (value) => typeof value === "string";
  const isName = (value) => value === undefined || (isText(value) && value.length <= 300);
  const isFile = (entry) => Array.isArray(entry) && isText(entry[0]) && isText(entry[1]);
  if (version !== VERSION || !isName(room) || !isName(file) || !Array.isArray(files) || !files.every(isFile)) {
    throw new Error(DAMAGED);
  }
  if (files.length > MAX_FILES) throw new Error(TOO_MANY);
  const other = files.find(([name]) => !isShareable(name));
  if (other) throw new Error(`it holds ${other[0].slice(0, 100)}, and may hold only a game's .rhai and .ron files`);
  return { room, file, files };
}

async function unpack(bytes) {
  let at = 0;
  const pull = (source) => (at < bytes.length ? source.enqueue(bytes.subarray(at, (at += PIECE_BYTES))) : source.close());
  const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let piece, size = 0; (piece = (await reader.read()).value); pieces.push(piece)) {
    if ((size += piece.length) > MAX_BYTES) {
      reader.cancel().catch(() => {});
      throw new Error(TOO_LARGE);
    }
  }
  return new Blob(pieces).text();
}
