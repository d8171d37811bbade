// Exports games, serves them from a subfolder as a plain file server would, and opens them in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

const checkout = path.resolve(import.meta.dirname, "../..");
const binary = process.env.GLOAM ?? path.join(checkout, "target/debug/gloam");
const runtime = process.env.GLOAM_RUNTIME ? ["--runtime", process.env.GLOAM_RUNTIME] : [];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "gloam-web-"));

/** Returns what it prints. */
export function gloam(...words) {
  return execFileSync(binary, words.map(String), { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(scratch, folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}

const server = http.createServer((request, response) => {
  const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  fs.readFile(path.join(scratch, name), (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.end(bytes);
  });
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const origin = `http://127.0.0.1:${server.address().port}`;

/** Exports a folder of `scratch`, and returns its address. */
export function publish(folder, ...flags) {
  const site = `my sites/${[folder, ...flags].join("")}`;
  gloam("export", site, "--dir", folder, "--web", ...runtime, ...flags);
  return new URL(`${origin}/${site}/`).href;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-accelerated-2d-canvas"],
});

export async function finish() {
  await browser.close();
  server.close();
  fs.rmSync(scratch, { recursive: true });
}

/**
 * Runs `work` as a new visitor, whose `open` makes a tab. It fails on any error or warning in a console, and on
 * any request to another host.
 */
export async function visit(options, work) {
  const context = await browser.newContext({ viewport: { width: 480, height: 270 }, ...options });
  context.setDefaultTimeout(60_000);
  const complaints = [];
  // The software renderer remarks on each screenshot.
  const matters = (message) => ["error", "warning"].includes(message.type()) && !/GPU stall/.test(message.text());
  context.on("console", (message) => matters(message) && complaints.push(message.text()));
  context.on("weberror", (error) => complaints.push(error.error().stack));
  context.on("request", (request) => request.url().includes(origin) || complaints.push(`asked for ${request.url()}`));
  const open = async (url, beforeLoading) => {
    const page = await context.newPage();
    if (beforeLoading) await page.addInitScript(beforeLoading);
    await page.goto(url);
    return page;
  };
  try {
    await work(open, context);
    assert.deepEqual(complaints, []);
  } catch (error) {
    if (complaints.length > 0) console.error(complaints);
    throw error;
  } finally {
    await context.close();
  }
}

export const state = (page) => page.evaluate(() => gloam.state());
export const until = (page, test, argument) => page.waitForFunction(test, argument, { polling: 20 });
export const loaded = (page) => page.locator("#cover").waitFor({ state: "hidden" });
export const running = (page) => until(page, () => window.gloam?.state()?.tick > 0);

export function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits until some creature says it. */
export const hear = (page, text) => until(page, (text) => window.gloam?.state()?.events.some((it) => it.text === text), text);

/** The canvas as red, green, blue and alpha bytes, read in the frame that draws it. */
export async function pixels(page) {
  const base64 = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const { width, height } = document.querySelector("canvas");
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(document.querySelector("canvas"), 0, 0);
    return new Uint8Array(copy.getImageData(0, 0, width, height).data.buffer).toBase64();
  });
  return Buffer.from(base64, "base64");
}
