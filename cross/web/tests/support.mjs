// Projects to export, a server for them, and tabs to play them in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, repository, require } from "../browser.mjs";

export const isShort = Boolean(process.env.HOTFOOT_SHORT);
/** Exports and screenshots stay here, for people to look at. */
export const output = `${repository}target/tmp/web`;
fs.mkdirSync(output, { recursive: true });

export function hotfoot(...words) {
  return execFileSync(`${repository}target/debug/hotfoot`, words, { stdio: "pipe" });
}

export function exportTo(name, project) {
  const player = `${repository}target/web/hotfoot-player.wasm`;
  hotfoot("export", project, "--platform", "web", "--runtime", player, "-o", `${output}/${name}`);
  return name;
}

/** Makes a project of a script on its scene's root. `copied` names files of the sample. */
export function project(name, script, { settings = "", scene = "", copied = [] } = {}) {
  const root = `${output}/${name}-project`;
  fs.rmSync(root, { recursive: true, force: true });
  fs.mkdirSync(root);
  fs.writeFileSync(`${root}/project.toml`, `[game]\nmain_scene = "main.toml"\n${settings}`);
  fs.writeFileSync(`${root}/main.toml`, `script = "main.rhai"\n${scene}`);
  fs.writeFileSync(`${root}/main.rhai`, script);
  for (const file of copied) fs.cpSync(repository + file, `${root}/${file}`);
  return root;
}

export const game = (name, ...parts) => exportTo(`${name}.html`, project(name, ...parts));

/** A static host with no special headers. `/frame/NAME` is a long page of another origin, with that game in a frame. */
const server = createServer((request, response) => {
  const name = path.normalize(new URL(request.url, "http://localhost").pathname);
  if (name.startsWith("/frame/")) {
    const frame = `<iframe src="${served(name.slice(7))}" width="960" height="540" allow="fullscreen; gamepad" style="border: 0">`;
    response.setHeader("content-type", "text/html");
    return response.end(`<link rel="icon" href="data:,"><body style="margin: 0; height: 4000px">${frame}</iframe>`);
  }
  response.statusCode = fs.existsSync(output + name) ? 200 : 404;
  if (name.endsWith(".html")) response.setHeader("content-type", "text/html");
  response.end(response.statusCode === 200 ? fs.readFileSync(output + name) : "");
});
await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
export const onDisk = name => `file://${output}/${name}`;
export const served = name => `http://127.0.0.1:${server.address().port}/${name}`;
export const framed = name => `http://localhost:${server.address().port}/frame/${name}`;

export const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

export async function until(what, isMet) {
  for (const start = Date.now(); Date.now() - start < 60000; await sleep(50)) {
    const found = await isMet();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${typeof what === "function" ? what() : what}`);
}

/** Opens a tab for the length of a test. `before` runs in each frame before its scripts. */
export async function open(test, address, { before, state = "playing", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 960, height: 540 }, hasTouch: true, ...options });
  test.after(() => context.close());
  const page = await context.newPage();
  const [printed, warnings, requests] = [[], [], []];
  page.on("console", message => {
    // The software driver has remarks of its own on being read back.
    if (!message.text().includes("GL Driver Message")) (message.type() === "log" ? printed : warnings).push(message.text());
  });
  page.on("pageerror", error => warnings.push(error.stack));
  page.on("request", request => requests.push(request.url()));
  if (before) await page.addInitScript(before);
  await page.goto(address);
  const devTools = await context.newCDPSession(page);
  let read = 0;
  const tab = {
    page, printed, warnings, requests,
    frame: page.frames().at(-1),
    text: selector => tab.frame.textContent(selector),
    reach: state => until(() => `${state}: ${warnings}`, () => tab.frame.evaluate(state => document.body?.dataset.state === state, state)),
    /** The next printed line that starts so. */
    async line(start) {
      read = await until(() => `"${start}" in ${printed.slice(-20)} ${warnings}`, () => printed.findIndex((line, at) => at >= read && line.startsWith(start)) + 1);
      return printed[read - 1];
    },
    /** Each finger is [id, x, y]. */
    async touch(type, ...points) {
      await devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([id, x, y]) => ({ id, x, y })) });
    },
    async screenshot(name) {
      const { width, height, data } = require("pngjs").PNG.sync.read(await page.screenshot({ path: name && `${output}/${name}.png` }));
      const colors = new Map();
      for (let at = 0; at < data.length; at += 4) colors.set(data.readUIntBE(at, 3), (colors.get(data.readUIntBE(at, 3)) ?? 0) + 1);
      return { width, height, data, colors };
    },
    shows: (name, color, pixels) => until(() => `${pixels} pixels in ${name}.png: ${warnings}`, async () => (await tab.screenshot(name)).colors.get(color) === pixels),
  };
  if (state) await tab.reach(state);
  return tab;
}
