// Loads the player and its game, and does for it what only a script can.
// It is no module, since a page that is opened from a disk may load none, and should still say why it stops.
"use strict";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const words = /** @type {HTMLElement} */ (document.querySelector("p"));

let hasFailed = false;
let isClosing = false;
/** @type {boolean | undefined} */
let fullScreenNews;

/** What the player calls. */
const curtainHost = {
  /** @param {string} json @param {string | undefined} mismatch */
  postResults(json, mismatch) {
    parent.postMessage({ curtain: "results", results: JSON.parse(json), ...(mismatch && { mismatch }) }, "*");
  },

  /** @param {boolean} isOn */
  async setFullScreen(isOn) {
    if (isOn === Boolean(document.fullscreenElement)) return;
    try {
      await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      // A browser refuses without a click or a key, and the option then goes back to what is true.
      reportFullScreen();
    }
  },

  forcedFullScreen() {
    const news = fullScreenNews;
    fullScreenNews = undefined;
    return news;
  },

  /** @param {string} name @param {string} text */
  download(name, text) {
    if (isClosing) return false;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    return true;
  },

  /** @param {string} message */
  fail(message) {
    // The first cause is the one that helps.
    if (hasFailed) return;
    hasFailed = true;
    bar.hidden = true;
    cover.hidden = false;
    words.textContent = `This game cannot run.\n${message}`;
    parent.postMessage({ curtain: "error", message }, "*");
  },
};
Object.assign(window, { curtainHost });

load().catch((error) => curtainHost.fail(error instanceof Error ? error.message : String(error)));

async function load() {
  requireAbilities();
  bar.hidden = false;
  words.textContent = "Loading…";
  const options = new URLSearchParams(location.search);
  const replayAddress = options.get("replay");
  const version = `?v=${document.body.dataset.version}`;
  /** @param {number} bytes */
  const advance = (bytes) => (bar.value += bytes / Number(document.body.dataset.bytes));

  holdSoundUntilWanted();
  const [player, program, pack, replay] = await Promise.all([
    import(`./curtain-player.js${version}`),
    fetchFile(`curtain-player.wasm${version}`, advance),
    fetchFile("game.pack.ron", advance),
    replayAddress ? fetchFile(replayAddress) : undefined,
  ]);
  await player.default({ module_or_path: program }).catch((/** @type {unknown} */ error) => {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Error(`It needs a newer browser, which has WebAssembly with SIMD. (${error.message})`);
  });
  const running = await player.start(canvas, pack, options.get("stage") || undefined, replay, !options.has("watch"));
  if (hasFailed) return;
  listen(running);
  cover.hidden = true;
  canvas.focus();
}

function requireAbilities() {
  if (location.protocol === "file:") {
    throw new Error("A browser does not run it straight from a disk. Put it on a web site, or use “Play in the browser” in Curtain.");
  }
  if (typeof WebAssembly === "undefined") throw new Error("It needs WebAssembly, which this browser lacks or has turned off.");
  const trial = document.createElement("canvas").getContext("webgl2");
  if (!trial) throw new Error("It needs WebGL2, which this browser lacks or has turned off.");
  trial.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * @param {string} address
 * @param {(bytes: number) => void} [advance] is told of each piece that comes
 */
async function fetchFile(address, advance) {
  const url = new URL(address, location.href);
  const name = address.split("?")[0];
  if (url.origin !== location.origin) throw new Error(`${name} is on another site. Only files on the game's own are loaded.`);
  try {
    // The mode also refuses a redirection to another site.
    const response = await fetch(url, { mode: "same-origin", cache: "no-cache" });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const counted = new TransformStream({
      transform(piece, stream) {
        advance?.(piece.length);
        stream.enqueue(piece);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counted)).arrayBuffer());
  } catch (error) {
    throw new Error(`${name} could not be loaded: ${error instanceof Error ? error.message : error}.`, { cause: error });
  }
}

/** A browser starts sound only from within a click, a tap or a key. It stops while the page is out of sight. */
function holdSoundUntilWanted() {
  if (!window.AudioContext) return;
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      const follow = () => this.state !== "closed" && (document.hidden ? this.suspend() : this.resume());
      for (const event of ["click", "touchend", "keydown", "visibilitychange"]) addEventListener(event, follow, true);
    }
  };
}

/** @param {{ close(): void }} running */
function listen(running) {
  // A finger also comes as a pointer, ahead of its touch, and would then be taken for a mouse.
  for (const name of /** @type {const} */ (["pointerdown", "pointerup"])) {
    addEventListener(name, (event) => event.pointerType === "touch" && event.stopPropagation(), true);
  }
  canvas.addEventListener("touchstart", () => canvas.focus());
  canvas.addEventListener("keydown", (event) => ["F2", "F11"].includes(event.key) && event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => curtainHost.fail("The browser has taken its graphics away. Reload the page."));
  document.addEventListener("fullscreenchange", reportFullScreen);
  // The player is not told when the keyboard goes to the page around it, or to another window.
  addEventListener("blur", () => canvas.blur());
  addEventListener("focus", () => canvas.focus());
  addEventListener("pageshow", () => (isClosing = false));
  addEventListener("pagehide", () => {
    isClosing = true;
    if (!hasFailed) running.close();
  });
}

function reportFullScreen() {
  fullScreenNews = Boolean(document.fullscreenElement);
}
