// A plain web site for exports, and Chromium to visit it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

export const checkout = path.resolve(import.meta.dirname, "../..");
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "curtain-web-"));

/** Runs the editor's command line in the site's folder, and returns what it prints. */
export function curtain(...words) {
  const program = path.resolve(checkout, process.env.CURTAIN ?? "target/debug/curtain");
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function write(file, text) {
  fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  fs.writeFileSync(path.join(folder, file), text);
}

/** The bytes of all that an export has but its pack. */
export function gzippedPlayer(game) {
  const files = fs.readdirSync(game).filter((file) => file !== "game.pack.ron");
  return files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(path.join(game, file))).length, 0);
}

/** It knows no type but those of pages and scripts, and sends no other header. */
const server = http.createServer((request, response) => {
  const file = path.join(folder, new URL(request.url, "http://site").pathname.replace(/\/$/, "/index.html"));
  const type = { ".html": "text/html", ".js": "text/javascript" }[path.extname(file)] ?? "application/octet-stream";
  fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(bytes));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
export const site = `http://127.0.0.1:${server.address().port}`;

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--disable-quic", "--autoplay-policy=document-user-activation-required"],
});

export async function close() {
  await browser.close();
  server.close();
  fs.rmSync(folder, { recursive: true });
}
