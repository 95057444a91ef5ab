// Every sample, played with keys and touches, from disk and in a frame of another origin.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { repository } from "../browser.mjs";
import { exportTo, framed, isShort, onDisk, open, output, until } from "./support.mjs";

const list = fs.readFileSync(`${repository}assets/scenes/menu/menu.toml`, "utf8");
const scenes = [...list.matchAll(/^file = "(.*)"/gm)].map(match => match[1]);
assert.ok(scenes.length >= 6);

/** The share of pixels that differ. */
function change(a, b) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) count += a.data.readUInt32BE(at) !== b.data.readUInt32BE(at);
  return count / (a.width * a.height);
}

for (const [index, scene] of scenes.entries()) {
  const name = scene.match(/(\w+)\.toml/)[1], root = `${output}/${name}-project`;
  fs.rmSync(root, { recursive: true, force: true });
  for (const folder of ["assets", "scripts"]) fs.cpSync(repository + folder, `${root}/${folder}`, { recursive: true });
  const settings = fs.readFileSync(`${repository}project.toml`, "utf8");
  fs.writeFileSync(`${root}/project.toml`, settings.replace(/^main_scene = .*/m, `main_scene = "${scene}"`));
  exportTo(`${name}.html`, root);

  const places = Object.entries({ disk: onDisk, frame: framed });
  for (const [place, address] of isShort ? [places[index % 2]] : places) {
    test(`${name} plays from ${place}`, async t => {
      const tab = await open(t, address(`${name}.html`));
      const start = await until("a picture", async () => [await tab.screenshot()].find(it => it.colors.size > 20));
      await tab.page.touchscreen.tap(700, 400);
      await tab.page.keyboard.down("d");
      await sleep(700);
      await until("a move", async () => change(start, await tab.screenshot(`${name}-${place}`)) > 0.0005);
      await tab.page.keyboard.up("d");
      // A private window refuses storage to a frame of another origin.
      assert.deepEqual(tab.warnings.filter(it => place === "disk" || !it.includes("refuses storage")), []);
    });
  }
}
