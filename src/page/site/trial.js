// A worker that runs a stranger's version of the game where it can be stopped. It says when the published game
// has run, which shows how quick this machine is, and then when the stranger's has.

import { Files, encode } from "./files.js";
import { Refusal, Runtime } from "./runtime.js";

const TICKS = 30;

onmessage = async ({ data: { module, published, shared, run } }) => {
  const files = new Files(published);
  const runtime = await Runtime.start(module, files, { print() {} });
  runtime.onCrash = () => postMessage("crashed");
  // A mistake in a file is refused here as in the page, where it is shown in the editor.
  const runs = (room) => {
    try {
      runtime.ask({ sim: { run: { ...run, room }, ticks: TICKS, every: TICKS } });
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  runs(undefined);
  postMessage("ready");
  for (const [path, text] of shared) files.write(path, encode(text));
  if (!runs(run.room) && run.room) runs(undefined);
  postMessage("done");
};
