// Share links, honest and not.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";

import { readFragment, writeFragment } from "../../src/page/site/link.js";
import { finish, hear, loaded, publish, running, state, visit } from "./support.js";
import { saying, writeYard } from "./yard.js";

const SCRIPT = "scripts/walker.rhai";
const DESK = { viewport: { width: 800, height: 450 } };

after(finish);
writeYard("yard");
const site = publish("yard", "--workbench");

const write = (page, text) => page.evaluate(([name, text]) => gloam.write(name, text), [SCRIPT, text]);
const fragment = (contents) => `#share=${deflateSync(JSON.stringify(contents)).toString("base64url")}`;

test("a link carries the edits and the room, and replaces a visitor's own work only when told to", async () => {
  let link;
  await visit(DESK, async (open) => {
    const page = await open(`${site}?room=cellar`);
    await running(page);
    await write(page, saying("theirs"));
    await page.click("#share");
    await page.getByText("It carries your edits to 1 file, and starts in cellar").waitFor();
    link = await page.inputValue("#dialog-input");
  });
  await visit(DESK, async (open) => {
    const page = await open(site);
    await write(page, saying("mine"));
    const stored = () => page.evaluate(() => Object.values(localStorage).filter((text) => text.includes("walker")).sort());
    await page.goto(link);
    await hear(page, "theirs");
    assert.equal((await state(page)).player.room, "cellar");
    await write(page, saying("theirs, changed"));
    await page.getByText("Keep this version").click();
    await page.click("#dialog-no");
    assert.deepEqual(await stored(), [saying("mine"), saying("theirs, changed")]);
    await page.getByText("Keep this version").click();
    await page.click("#dialog-yes");
    await page.waitForURL(site);
    assert.deepEqual(await stored(), [saying("theirs, changed")]);
  });
});

test("a link that is too large, damaged, or holds other files is refused with the cause", async () => {
  const good = { version: 1, room: "start", file: SCRIPT, files: [[SCRIPT, "größe 🐺"]] };
  assert.deepEqual({ version: 1, ...(await readFragment(await writeFragment(good))) }, good);
  const holding = (...files) => fragment({ version: 1, files });
  const cases = [
    [holding([SCRIPT, " ".repeat(20 << 20)]), /limit of 256 KiB/],
    [holding(...Array.from({ length: 101 }, (_, n) => [`scripts/${n}.rhai`, ""])), /limit of 100 files/],
    [fragment(good).slice(0, -9), /damaged/],
    ["#share=%%%", /damaged/],
    [fragment(null), /damaged/],
    [fragment({ ...good, room: {} }), /damaged/],
    [holding([SCRIPT, 7]), /damaged/],
    [fragment({ version: 2 }), /newer Gloam/],
    [holding(["scripts/../../stored/save.ron", ""]), /may hold only/],
    [holding(["assets/shaders/lit.frag.glsl", ""]), /may hold only/],
  ];
  for (const [text, cause] of cases) await assert.rejects(readFragment(text), cause);
  await assert.rejects(writeFragment({ files: [[SCRIPT, " ".repeat(1 << 18)]] }), /limit of 256 KiB/);
});

test("a stranger's words stay text, and no script hangs or crashes the tab", () =>
  visit(DESK, async (open) => {
    const markup = "<img src=x onerror=alert(1)>";
    const deep = `fn dive(n) { ${"[".repeat(60)}dive(n + 1)${"]".repeat(60)} } dive(0);`;
    const files = [
      [SCRIPT, `// ${markup}\nthrow "${markup}";`],
      ["scripts/endless.rhai", "loop {}"],
      ["scripts/deep.rhai", deep],
      ["scripts/nested.rhai", `let x = ${"(".repeat(5000)}1${")".repeat(5000)};`],
    ];
    const page = await open(site + fragment({ version: 1, room: markup, file: SCRIPT, files }));
    await loaded(page);
    await page.locator("#problems", { hasText: markup }).waitFor();
    assert.match(await page.textContent("#problems"), /deep\.rhai.*limit.*endless\.rhai.*limit.*nested\.rhai/);
    assert.ok((await page.textContent("#banners")).includes(markup));
    assert.equal(await page.locator("img").count(), 0);

    // Each keeps within the limit for one file.
    const slow = "let list = []; list.pad(9000, 0); for n in 0..12000 { let copy = list; }";
    await page.goto(site + fragment({ version: 1, files: Array.from({ length: 100 }, (_, n) => [`scripts/${n}.rhai`, slow]) }));
    await page.getByText("The link was not opened, since its game takes too long to run").waitFor();
    await loaded(page);
    assert.equal(await page.evaluate(() => gloam.read("scripts/0.rhai")), null);
  }));
