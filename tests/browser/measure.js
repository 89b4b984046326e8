// For the benchmark: node measure.js EXPORT SETTLING_TICKS TIMED_TICKS PACK…
// Prints the export's start time and the player's size, and for each pack the best time and the score of its timed ticks.
import fs from "node:fs";
import path from "node:path";

import { browser, close, folder, gzippedPlayer, site } from "./site.js";

const [game, settling, timed, ...packs] = process.argv.slice(2);
fs.cpSync(game, path.join(folder, "game"), { recursive: true });
packs.forEach((pack, index) => fs.copyFileSync(pack, path.join(folder, `game/${index}.ron`)));

/** From asking for the page to the frame after the title's first, with nothing in any cache. */
async function startTime() {
  const page = await browser.newPage({ viewport: { width: 576, height: 720 } });
  await page.addInitScript(() => {
    window.started = (async () => {
      while (!document.querySelector("main")?.hidden) await new Promise(requestAnimationFrame);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return performance.now() / 1000;
    })();
  });
  await page.goto(`${site}/game/`);
  const seconds = await page.evaluate(() => window.started);
  await page.close();
  return seconds;
}

async function timeTicks([count, settling, timed]) {
  const player = await import("./curtain-player.js");
  await player.default({ module_or_path: await (await fetch("curtain-player.wasm")).arrayBuffer() });
  const runs = [];
  for (let index = 0; index < count; index++) {
    const simulation = new player.Simulation(await (await fetch(`${index}.ron`)).bytes(), settling);
    const run = { seconds: Infinity, score: 0 };
    for (const end = performance.now() + 3000; performance.now() < end; ) {
      const start = performance.now();
      run.score = simulation.play(timed);
      run.seconds = Math.min(run.seconds, (performance.now() - start) / 1000);
      // The browser swaps in optimised code between calls.
      await new Promise((later) => setTimeout(later));
    }
    runs.push(run);
  }
  return runs;
}

const starts = [];
while (starts.length < 5) starts.push(await startTime());
fs.writeFileSync(path.join(folder, "game/empty.html"), "");
const page = await browser.newPage();
await page.goto(`${site}/game/empty.html`);
const runs = await page.evaluate(timeTicks, [packs.length, Number(settling), Number(timed)]);
console.log(JSON.stringify({ start: Math.min(...starts), bytes: gzippedPlayer(game), runs }));
await close();
