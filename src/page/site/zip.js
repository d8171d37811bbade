// A ZIP archive with no compression.

import { encode } from "./files.js";

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  return crc;
});
const [FORMAT_VERSION, NAMES_IN_UTF8, STORED] = [20, 0x800, 0];
/** With this as the maker's system, and a file's mode, `unzip` too reads the names as UTF-8. */
const [MADE_ON_UNIX, FILE_MODE] = [0x300, 0o100644];

export const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0) >>> 0;

const short = (number) => [number & 255, (number >>> 8) & 255];
const long = (number) => [...short(number), ...short(number >>> 16)];

/** `files` are pairs of a path and its bytes. */
export function zip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = encode(path);
    const entry = [
      ...[FORMAT_VERSION, NAMES_IN_UTF8, STORED, time, date].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = Uint8Array.from([...long(0x04034b50), ...entry, ...name]);
    parts.push(header, bytes);
    directory.push(...long(0x02014b50), ...short(MADE_ON_UNIX | FORMAT_VERSION), ...entry);
    directory.push(...[0, 0, 0].flatMap(short), ...long(FILE_MODE << 16), ...long(offset), ...name);
    offset += header.length + bytes.length;
  }
  const counts = [0, 0, files.length, files.length].flatMap(short);
  const end = [...long(0x06054b50), ...counts, ...long(directory.length), ...long(offset), ...short(0)];
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from(end)], { type: "application/zip" });
}
