// A game that was exported with its workbench: editing it, and keeping the edits.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { finish, frames, gloam, hear, publish, running, scratch, state, until, visit } from "./support.js";
import { room, saying, writeYard } from "./yard.js";

const SCRIPT = "scripts/walker.rhai";
const DESK = { viewport: { width: 800, height: 450 } };

after(finish);
writeYard("yard");
const site = `${publish("yard", "--workbench")}?room=start`;

const read = (page, name) => page.evaluate((name) => gloam.read(name), name);

async function select(page, word) {
  await page.focus("#text");
  await page.$eval("#text", (area, word) => area.setSelectionRange(area.value.indexOf(word), area.value.indexOf(word) + word.length), word);
}

test("a script is edited, broken and mended, outlasts the tab, is downloaded and is reset", () =>
  visit(DESK, async (open) => {
    let page = await open(site);
    await hear(page, "first");
    const { x } = (await state(page)).player;
    await select(page, "first");
    await page.keyboard.type("dad");
    await hear(page, "dad");
    assert.equal((await state(page)).player.x, x, "typing is not playing");

    await select(page, "wait");
    await page.keyboard.type("wiat");
    await page.locator("#problems", { hasText: /walker\.rhai:2:42.*`wiat`/ }).waitFor();
    assert.equal(await page.textContent("#rows .error u"), "wiat");
    await hear(page, "dad");
    await select(page, "wiat");
    await page.keyboard.type("wai");
    await page.keyboard.press("Tab");
    await page.locator("#problems li").waitFor({ state: "detached" });

    await select(page, "walker");
    await page.keyboard.press("Control+c");
    await select(page, "dad");
    await page.keyboard.press("Control+v");
    await hear(page, "walker");
    await page.keyboard.press("Control+z");
    await hear(page, "dad");
    await page.keyboard.insertText("größe 🐺");
    await page.close({ runBeforeUnload: true });

    page = await open(site);
    await hear(page, "größe 🐺");
    assert.equal(await page.inputValue("#text"), saying("größe 🐺"));
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    execFileSync("python3", ["-m", "zipfile", "-e", await download.path(), scratch]);
    assert.match(gloam("sim", "--dir", "gloam", "--ticks", 1, "--trace", "-"), /größe 🐺/);

    await page.click("#reset");
    await page.click("#dialog-yes");
    await hear(page, "first");
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("edits"))), []);
    await assert.rejects(page.evaluate(() => gloam.write("../x.rhai", "")), /not a path inside/);
  }));

test("the workbench rewinds, paints, copies and pastes, and its edits are saved unasked", () =>
  visit({ viewport: { width: 900, height: 540 } }, async (open) => {
    const page = await open(site);
    await until(page, () => window.gloam?.state()?.tick > 30);
    await page.click("#show-editor");
    await page.click("#show-workbench");
    await frames(page, 3);
    const { tick } = await state(page);
    await page.keyboard.press("Home");
    await until(page, (tick) => gloam.state().tick < tick, tick);

    const click = async (x, y) => {
      await page.mouse.move(x, y);
      await frames(page, 1);
      await page.mouse.click(x, y);
      await frames(page, 2);
    };
    await page.keyboard.press("5");
    await frames(page, 2);
    await click(380, 150);
    await until(page, (before) => gloam.read("levels/start.ron") !== before, room());
    assert.equal((await read(page, "levels/start.ron")).split("#").length, room().split("#").length + 1);

    await click(400, 380);
    for (const keys of ["Control+a", "Control+c", "Control+End"]) await page.keyboard.press(keys);
    await frames(page, 2);
    await page.keyboard.press("Control+v");
    await until(page, ([name, text]) => gloam.read(name) === text, [SCRIPT, saying("first").repeat(2)]);
  }));

const STORAGE_FAULTS = {
  full: () => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        for (let copy = 0; ; copy++) localStorage.setItem(`${size} ${copy}`, "x".repeat(size));
      } catch {}
    }
  },
  forbids: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  },
};

for (const [word, fault] of Object.entries(STORAGE_FAULTS)) {
  test(`where storage is ${word === "full" ? "full" : "forbidden"}, it says so and play goes on`, () =>
    visit({}, async (open) => {
      const page = await open(site, fault);
      await running(page);
      await page.evaluate(([name, text]) => gloam.write(name, text), [SCRIPT, saying("second")]);
      await hear(page, "second");
      assert.match(await page.textContent("#banners"), new RegExp(`will not outlast this tab, since .*${word}`));
    }));
}
