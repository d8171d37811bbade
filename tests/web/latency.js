// `node latency.js`, after `.ci/web`: how soon an edit is live in the playground. A benchmark, not a test.

import { finish, frames, gloam, publish, running, visit } from "./support.js";

const EDITS = 21;
const GAMES = [
  { template: "game", room: "nave", script: "scripts/spitter.rhai" },
  { template: "bestiary", room: "boar", script: "scripts/boar.rhai" },
];

/** In the page. The new version is running when `write` returns, and ticks in the next frame. */
async function timeEdits({ script, count }) {
  const [text, times] = [gloam.read(script), []];
  for (let edit = 0; edit < count; edit++) {
    await new Promise((resolve) => setTimeout(resolve, 300));
    gloam.state();
    const began = performance.now();
    gloam.write(script, text.replace(/hips: [\d.]+/, `hips: 0.${70 + edit}1`));
    const written = performance.now() - began;
    do {
      await new Promise(requestAnimationFrame);
      if (performance.now() - began > 5000) throw new Error(`not reloaded: ${document.getElementById("problems").textContent}`);
    } while (!gloam.state().events.some((event) => event.type === "reloaded"));
    times.push({ written, ticked: performance.now() - began });
  }
  return times;
}

for (const { template, room, script } of GAMES) {
  gloam("new", template, "--template", template);
  await visit({ viewport: { width: 800, height: 450 } }, async (open) => {
    const page = await open(`${publish(template, "--workbench")}?room=${room}`);
    await running(page);
    await frames(page, 60);
    const times = await page.evaluate(timeEdits, { script, count: EDITS });
    for (const stage of ["written", "ticked"]) {
      const sorted = times.map((time) => Math.round(time[stage])).sort((a, b) => a - b);
      console.log(`${template}, ${stage}: median ${sorted[EDITS >> 1]} ms, longest ${sorted.at(-1)} ms`);
    }
  });
}
await finish();
