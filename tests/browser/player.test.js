// The web export in Chromium, with real key, mouse and touch events.
// A page has no text to read, so what was played is read from the runs that an export for testers downloads.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { browser, checkout, close, curtain, folder, gzippedPlayer, site, write } from "./site.js";

after(close);

const TITLE = `Tom & "Jerry" </title><b>{{bytes}}`;
const PLAYFIELD = { width: 576, height: 720 };
const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

// The first stage wins itself, and opens a second that never ends.
write("game/project.ron", `(title: ${JSON.stringify(TITLE)}, rules: (invincible_time: 0, rise_speed: 10, start_height: 0.5))`);
write("game/ships/arrow.ron", `(behaviour: (values: {"sprite": "ship_gun"}, states: {"fly": ()}))`);
write("game/classes/prize.ron", `(values: {"harmless": true}, params: {"life": (default: 30)},
    states: {"wait": (on: [(when: After("life"), actions: [Die])])})`);
write("game/stages/first.ron", `(events: [(id: "a", at: (1, 99), kind: Generator(class: "prize"))],
    outcomes: [(then: [UnlockStage("second")])])`);
write("game/stages/second.ron", `(unlocked: false,
    events: [(id: "a", at: (1, 99), kind: Generator(class: "prize", overrides: {"life": 1000000}))])`);
curtain("export", "game", "--target", "web", "--testers", "-o", "games/test");
for (const project of ["showcase", "lab"]) {
  curtain("export", path.join(checkout, "projects", project), "--target", "web", "-o", `games/${project}`);
}

/** A new visitor, whose every request must stay on the site, and whose page must throw nothing. */
async function visitor(t, options = {}) {
  const context = await browser.newContext({ viewport: { width: 288, height: 360 }, ...options });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|blob):/.test(request.url()) || request.url().startsWith(site) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

async function open(page, address) {
  await page.goto(`${site}/games/${address}`);
  await page.locator("main").waitFor({ state: "hidden" });
  await frames(page, 5);
}

/** Each frame of a stage is at least one tick. */
function frames(page, count) {
  return page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 3);
  }
}

/** The results and the ship's every tick under control, of the run that `end` ends. The native program must agree with its hashes. */
async function downloadedRun(page, end) {
  const [download] = await Promise.all([page.waitForEvent("download"), end()]);
  await download.saveAs(path.join(folder, "run.ron"));
  const results = JSON.parse(curtain("simulate", "game", "--replay", "run.ron", "--trace", "trace.jsonl", "--json"));
  const trace = fs.readFileSync(path.join(folder, "trace.jsonl"), "utf8").trim().split("\n");
  const ship = trace.map((line) => JSON.parse(line).ship).filter((ship) => ship.control);
  return { results, moved: { x: ship.at(-1)?.x - ship[0]?.x, y: ship.at(-1)?.y - ship[0]?.y } };
}

/** Quitting is the last row of the pause menu. */
const quitStage = (page) => press(page, "Escape", "ArrowUp", "Enter");

/** Where a point of the menus is in the window. */
function onCanvas(page, x, y) {
  const { width, height } = page.viewportSize();
  const scale = Math.min(width / PLAYFIELD.width, height / PLAYFIELD.height);
  return [width / 2 + (x - PLAYFIELD.width / 2) * scale, height / 2 + (y - PLAYFIELD.height / 2) * scale];
}

/** The first message that a game in an iframe posts. */
async function messageFrom(page, address) {
  write("host.html", `<iframe width="288" height="360" src="games/${address}"></iframe>
    <script>addEventListener("message", (event) => (window.message ??= event.data))</script>`);
  await page.goto(`${site}/host.html`);
  return (await page.waitForFunction(() => window.message)).jsonValue();
}

test("the player without the pack is at most 4 MB gzipped, and has its notices", (t) => {
  const bytes = gzippedPlayer(path.join(folder, "games/showcase"));
  const notices = fs.readFileSync(path.join(folder, "games/showcase/licences.txt"), "utf8");
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 4_000_000, `${bytes} bytes`);
  for (const notice of ["\negui ", "\nwasm-bindgen ", "UBUNTU FONT LICENCE", "Mozilla Public License", "Permission is hereby granted"]) {
    assert.ok(notices.includes(notice), notice);
  }
});

test("keys lead from the title into a stage, and its save is found after a reload", async (t) => {
  const page = await visitor(t);
  await open(page, "test/");
  assert.equal(await page.title(), TITLE);
  const first = await downloadedRun(page, () => press(page, "Enter", "z", "Enter"));
  assert.deepEqual([first.results.stage, first.results.won], ["first", true]);

  await open(page, "test/");
  // The list now begins on the stage that the first has opened.
  await press(page, "Enter", "Enter", "Enter");
  await frames(page, 30);
  await page.keyboard.down("ArrowLeft");
  await frames(page, 10);
  await page.keyboard.up("ArrowLeft");
  await press(page, "x");
  const { results, moved } = await downloadedRun(page, () => quitStage(page));
  assert.deepEqual([results.stage, results.gave_up, results.bombs_used], ["second", true, 1]);
  assert.ok(moved.x < -10 && moved.y === 0, JSON.stringify(moved));
});

test("taps lead from the title into a stage, where one finger drags the ship and another bombs", async (t) => {
  const page = await visitor(t, PHONE);
  const tap = async (x, y) => {
    await page.touchscreen.tap(x, y);
    await frames(page, 3);
  };
  const tapRow = (y) => tap(...onCanvas(page, 288, y));
  await open(page, "test/");
  await downloadedRun(page, async () => {
    for (const row of [540, 470, 510]) await tapRow(row);
  });
  await open(page, "test/");
  for (const row of [540, 510, 510]) await tapRow(row);
  await frames(page, 30);

  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...touchPoints) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page, 3);
  };
  // Far from the ship, which must not come to it.
  const finger = (step) => ({ id: 1, x: 300 - 20 * step, y: 560 - 10 * step });
  await touch("touchStart", finger(0));
  for (const step of [1, 2, 3]) await touch("touchMove", finger(step));
  await touch("touchStart", finger(3), { id: 2, x: 43, y: 677 });
  await touch("touchEnd");
  await frames(page, 60);
  await tap(328, 32);
  const { results, moved } = await downloadedRun(page, () => tapRow(540));
  const scale = PLAYFIELD.width / PHONE.viewport.width;
  assert.deepEqual([results.stage, results.bombs_used], ["second", 1]);
  assert.ok(Math.hypot(moved.x + 60 * scale, moved.y + 30 * scale) < 2, JSON.stringify(moved));
});

test("the mouse and a gamepad fly the ship", async (t) => {
  const page = await visitor(t);
  // Chromium cannot be given a gamepad, so this stands in for the browser's list of them.
  await page.addInitScript(() => {
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], pressed: -1 };
    const buttons = () => Array.from({ length: 17 }, (_, index) => ({ pressed: index === window.pad.pressed, value: Number(index === window.pad.pressed) }));
    navigator.getGamepads = () => [{ ...window.pad, buttons: buttons() }];
  });
  const hold = async (state) => {
    await page.evaluate((state) => Object.assign(window.pad, state), state);
    await frames(page, 6);
  };
  await open(page, "test/?stage=second");
  await frames(page, 30);
  await page.mouse.click(...onCanvas(page, 388, 360));
  await frames(page, 60);
  await hold({ axes: [0, 1, 0, 0], pressed: 1 });
  await hold({ axes: [0, 0, 0, 0], pressed: -1 });
  const { results, moved } = await downloadedRun(page, () => quitStage(page));
  assert.ok(Math.abs(moved.x - 100) < 2 && moved.y > 10 && results.bombs_used === 1, JSON.stringify([moved, results]));
});

test("a run whose page is closed is downloaded on the next visit, with its note", async (t) => {
  const page = await visitor(t);
  await open(page, "test/?stage=second");
  await press(page, "F2");
  await page.keyboard.type("dull");
  await press(page, "Enter");
  const { results } = await downloadedRun(page, () => open(page, "test/"));
  assert.deepEqual([results.stage, results.gave_up], ["second", true]);
  assert.match(fs.readFileSync(path.join(folder, "run.ron"), "utf8"), /"dull"/);
});

test("music plays after the first click, and F11 fills the screen", async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.heard = 0;
    AudioBufferSourceNode.prototype.start = function (...when) {
      const isLoud = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      if (isLoud && this.context.state === "running") window.heard += this.buffer.duration;
      return start.apply(this, when);
    };
  });
  await open(page, "showcase/");
  await page.mouse.click(5, 5);
  await page.waitForFunction(() => window.heard > 2);

  const isSaved = (isOn) => page.waitForFunction((isOn) => Object.values(localStorage).join().includes("full_screen: true") === isOn, isOn);
  await press(page, "F11");
  await page.waitForFunction(() => document.fullscreenElement);
  await isSaved(true);
  await page.evaluate(() => document.exitFullscreen());
  await isSaved(false);
});

test("a replay in an iframe gives the native results and hash", async (t) => {
  const page = await visitor(t);
  const native = JSON.parse(curtain("simulate", "games/showcase/game.pack.ron", "--arcade", "--invincible", "--record", "games/showcase/run.ron", "--json"));
  assert.ok(native.won && native.stages.length > 1);
  assert.deepEqual(await messageFrom(page, "showcase/?replay=run.ron"), { curtain: "results", results: native });
});

test("each of the lab's replays gives the native hash", async (t) => {
  const page = await visitor(t);
  const replays = path.join(checkout, "projects/lab/replays");
  fs.cpSync(replays, path.join(folder, "games/lab/replays"), { recursive: true });
  for (const file of fs.readdirSync(replays)) {
    const native = JSON.parse(curtain("simulate", "games/lab/game.pack.ron", "--replay", path.join(replays, file), "--json"));
    assert.deepEqual(await messageFrom(page, `lab/?replay=replays/${file}`), { curtain: "results", results: native });
  }
});

test("a stage in an iframe posts its results, and a replay of another game says that it differs", async (t) => {
  const page = await visitor(t);
  const { results } = await messageFrom(page, "test/?stage=first");
  assert.deepEqual([results.stage, results.won], ["first", true]);
  fs.cpSync(path.join(folder, "game"), path.join(folder, "other"), { recursive: true });
  write("other/classes/prize.ron", fs.readFileSync(path.join(folder, "game/classes/prize.ron"), "utf8").replace("30", "90"));
  curtain("simulate", "other", "--stage", "first", "--record", "games/test/other.ron");
  assert.match((await messageFrom(page, "test/?replay=other.ron")).mismatch, /tick/);
});

test("it shows progress while it loads", async (t) => {
  const page = await visitor(t);
  const packIsAskedFor = new Promise((resolve) => page.route("**/game.pack.ron", resolve));
  await page.goto(`${site}/games/showcase/`);
  await page.waitForFunction(() => document.querySelector("progress").value > 0.5);
  assert.ok(await page.locator("progress").evaluate((bar) => bar.checkVisibility() && bar.value < 1));
  await (await packIsAskedFor).continue();
  await page.locator("main").waitFor({ state: "hidden" });
});

test("it says why it cannot run", async (t) => {
  const page = await visitor(t);
  const says = async (address, cause) => {
    await page.goto(address);
    await page.getByText("This game cannot run.").waitFor();
    assert.match(await page.getByRole("status").textContent(), cause);
  };
  await says(`file://${folder}/games/test/index.html`, /from a disk/);
  await says(`${site}/games/test/?stage=frist`, /no stage "frist".*first/);
  await says(`${site}/games/test/?replay=none.ron`, /none.ron could not be loaded.*404/);
  await says(`${site}/games/test/?replay=${site.replace("127.0.0.1", "localhost")}/run.ron`, /another site/);
  fs.cpSync(path.join(folder, "games/test"), path.join(folder, "games/broken"), { recursive: true });
  write("games/broken/game.pack.ron", "Pack(version: 2, project: (");
  await says(`${site}/games/broken/`, /game.pack.ron:1:\d+/);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await says(`${site}/games/test/`, /WebGL2/);
});
