// The desktop and the browser agree on every hash. `GLOAM_THOROUGH=1` replays every room, and for longer.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { finish, gloam, loaded, publish, scratch, until, visit, writeFiles } from "./support.js";
import { room as yard } from "./yard.js";

const isThorough = process.env.GLOAM_THOROUGH === "1";
const TINY = { viewport: { width: 64, height: 36 } };
const KEYS = "50 right\n20 right jump\n5 throw\n60 right\n15 left jump\n5 lamp\n40 right down\n5 strike\n".repeat(20);

after(finish);

/** Records a run on the desktop, replays it in the page, and returns the recording and its trace. */
async function compare(page, folder, room, ticks, ...player) {
  const run = ["--dir", folder, "--room", room, "--seed", 7, "--ticks", ticks, ...player];
  const trace = gloam("sim", ...run, "--record", "run.txt", "--trace", "-").trim().split("\n").map(JSON.parse);
  const inputs = fs.readFileSync(path.join(scratch, "run.txt"), "utf8");
  const replay = JSON.parse(await page.evaluate((run) => JSON.stringify(gloam.sim(run)), { room, inputs, ticks }));
  assert.equal(replay.length, ticks);
  trace.forEach((line, index) => assert.deepEqual(replay[index], line, `${room}, tick ${line.tick}`));
  return { inputs, trace };
}

async function compareRooms(page, folder, usual) {
  const all = fs.readdirSync(path.join(scratch, folder, "levels")).map((file) => path.parse(file).name);
  fs.writeFileSync(path.join(scratch, "keys.txt"), KEYS);
  for (const room of isThorough ? all : usual(all)) await compare(page, folder, room, isThorough ? 1800 : 400, "--inputs", "keys.txt");
}

test("the shipped game replays alike, and its playground is at most 4 MB compressed", () =>
  visit(TINY, async (open) => {
    gloam("new", "shipped");
    const site = publish("shipped", "--workbench");
    const folder = path.join(scratch, decodeURIComponent(new URL(site).pathname));
    const size = fs.readdirSync(folder).reduce((sum, file) => sum + gzipSync(fs.readFileSync(path.join(folder, file))).length, 0);
    console.log(`${size} bytes compressed`);

    const page = await open(site);
    await loaded(page);
    await compareRooms(page, "shipped", (all) => all.filter((_, index) => index % 7 === 0));
    const { inputs, trace } = await compare(page, "shipped", "start", 600, "--bot", "rush");
    await page.evaluate((inputs) => gloam.play({ room: "start", inputs }), inputs);
    const seen = await (await until(page, () => gloam.state()?.tick > 90 && gloam.state())).jsonValue();
    assert.equal(seen.hash, trace[seen.tick - 1].hash);
    assert.ok(size <= 4_000_000, `${size} bytes`);
  }));

test("so do the bestiary, and a script that keeps the answers of every maths function", () =>
  visit(TINY, async (open) => {
    gloam("new", "bestiary", "--template", "bestiary");

    const calls = "sin cos tan asin acos atan sinh cosh tanh asinh atanh exp ln log sqrt".split(" ").map((name) => `${name}(x)`);
    calls.push("acosh(1 + x)", "atan(x, 0.3)", "hypot(x, 0.3)", "log(x, 3.0)", "x ** 1.7", "x ** 7", 'me.param("mood")');
    writeFiles("bestiary", {
      "levels/yard.ron": yard(),
      "scripts/walker.rhai": `personality("walker", #{ params: #{ mood: vary(1, 2) }, brain: action("count", |me| {
          let x = me.random(); me.remember("answers", [${calls.join(", ")}]); }) });`,
    });
    const page = await open(publish("bestiary"));
    await loaded(page);
    await compareRooms(page, "bestiary", () => ["centipede", "hive", "king", "spider", "thistle", "warlock"]);
    const { trace } = await compare(page, "bestiary", "yard", 400);
    assert.deepEqual(trace.flatMap((line) => line.events).filter((event) => event.type === "script_error"), []);
  }));
