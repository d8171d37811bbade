// An exported game, as a player meets it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { finish, frames, loaded, origin, pixels, publish, running, state, until, visit, writeFiles } from "./support.js";
import { room, writeYard } from "./yard.js";

after(finish);
writeYard("yard");
const site = publish("yard");

async function isPaused(page) {
  await frames(page, 2);
  const { tick } = await state(page);
  await page.waitForTimeout(100);
  await frames(page, 2);
  return (await state(page)).tick === tick;
}

/** Notes how loud the sound gets, and plugs in a gamepad that a test can press. */
function fakeDevices() {
  const { start } = AudioBufferSourceNode.prototype;
  window.loudest = null;
  AudioBufferSourceNode.prototype.start = function (...parameters) {
    window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
    start.apply(this, parameters);
  };
  window.pad = { connected: true, axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => [null, window.pad];
}

test("it plays with keys and a gamepad, sounds, pauses, and keeps its save and settings", () =>
  visit({ deviceScaleFactor: 2, viewport: { width: 320, height: 180 } }, async (open) => {
    const page = await open(site, fakeDevices);
    const size = () => page.evaluate(() => [glcanvas.width, glcanvas.height]);
    await loaded(page);
    assert.deepEqual([await state(page), await page.evaluate(() => loudest), await size()], [null, null, [640, 360]]);
    await page.setViewportSize({ width: 240, height: 150 });
    await until(page, () => glcanvas.width === 480 && glcanvas.height === 300);

    await page.keyboard.press("Enter");
    await running(page);
    await page.keyboard.down("ArrowLeft");
    await until(page, () => gloam.state().player.embers === 1);
    await page.keyboard.up("ArrowLeft");
    await until(page, () => loudest > 0.01);
    await page.evaluate(() => (pad.axes[0] = 1));
    await until(page, () => gloam.state().player.x > 5);
    await page.evaluate(() => (pad.axes[0] = 0));

    assert.ok(!(await isPaused(page)));
    await page.evaluate(() => (pad.buttons[9].pressed = true));
    assert.ok(await isPaused(page));
    await page.evaluate(() => (pad.buttons[9].pressed = false));
    // Settings, then Keys, then the first of them, which is left.
    for (const key of ["ArrowDown", "Enter", "Enter", "Enter", "KeyJ"]) await page.keyboard.press(key);
    await page.keyboard.press("F11");
    await until(page, () => document.fullscreenElement === glcanvas);
    await page.evaluate(() => document.exitFullscreen());

    await page.reload();
    await loaded(page);
    await page.keyboard.press("Enter");
    await running(page);
    const { player } = await state(page);
    assert.equal(player.embers, 1);
    await page.keyboard.down("KeyJ");
    await until(page, (x) => gloam.state().player.x < x - 1, player.x);
  }));

test("a wall hides a creature, and ambient shadows darken the picture", () =>
  visit({}, async (open) => {
    const page = await open(`${site}?room=CELLAR`);
    await until(page, () => window.gloam?.state()?.tick > 60);
    assert.equal((await state(page)).player.room, "cellar");
    const lookAfter = async (name, text) => {
      await page.evaluate(([name, text]) => gloam.write(name, text), [name, text]);
      await until(page, (tick) => gloam.state().tick > tick + 30, (await state(page)).tick);
      const bytes = await pixels(page);
      let [magenta, light] = [0, 0];
      for (let at = 0; at < bytes.length; at += 4) {
        const [red, green, blue] = bytes.subarray(at);
        magenta += Math.min(red, blue) > green + 40;
        light += red + green + blue;
      }
      return { magenta, light };
    };
    assert.equal((await lookAfter("levels/cellar.ron", room("#"))).magenta, 0);
    const { magenta } = await lookAfter("levels/cellar.ron", room("."));
    assert.ok(magenta > 30, `${magenta} pixels`);
    const plain = await lookAfter("assets/tuning.ron", "(ambient: (strength: 0))");
    const shaded = await lookAfter("assets/tuning.ron", "(ambient: (strength: 10, spread: 0.03))");
    assert.ok(shaded.light < 0.98 * plain.light, `${shaded.light} and ${plain.light}`);
  }));

test("in a frame, its keys do not scroll the page around it, and losing the focus pauses it", () =>
  visit({ viewport: { width: 500, height: 400 } }, async (open) => {
    const frame = `<iframe src="${site}?room=start" width="320" height="180"></iframe>`;
    writeFiles("blog", { "index.html": `<!doctype html><link rel="icon" href="data:,">${frame}<input><p style="height: 9000px">` });
    const page = await open(`${origin}/blog/`);
    const game = page.frames()[1];
    await running(game);
    await game.click("canvas");
    for (const key of ["ArrowDown", "PageDown", "End", "Space"]) await page.keyboard.press(key, { delay: 30 });
    await page.keyboard.down("ArrowRight");
    await until(game, () => gloam.state().player.x > 9);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.click("input");
    assert.ok(await isPaused(game));
  }));

test("it shows its progress, names a room that it lacks, and says when WebGL 2 is missing", () =>
  visit({}, async (open, context) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await context.route(/gloam\.wasm/, (route) => held.then(() => route.continue()));
    const page = await open(`${site}?room=celar`);
    await until(page, () => progress.checkVisibility() && progress.position > 0 && progress.position < 1);
    assert.equal(await state(page), null);
    release();
    await page.getByText("there is no room `celar`; did you mean `cellar`?").waitFor();
    await loaded(page);
    await page.close();

    const old = await open(site, () => (HTMLCanvasElement.prototype.getContext = () => null));
    await old.getByText("This game needs WebGL 2").waitFor();
  }));
