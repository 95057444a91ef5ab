// The two large templates, played from their titles into a fight.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { exportTo, hotfoot, onDisk, open, output, until } from "./support.mjs";

/** Exports a template with a further autoload, which prints what the expression gives whenever that changes. */
function watched(template, expression) {
  const root = `${output}/${template}-project`;
  fs.rmSync(root, { recursive: true, force: true });
  hotfoot("new", root, "--template", template);
  const script = `let last = ""; fn update(dt) { let now = ${expression}; if now != this.last { print(now); } this.last = now; }`;
  fs.writeFileSync(`${root}/scripts/spy.rhai`, script);
  fs.appendFileSync(`${root}/project.toml`, `Spy = "scripts/spy.rhai"\n`);
  return onDisk(exportTo(`${template}.html`, root));
}

test("the roguelite starts by a key, and shoots toward the mouse", async t => {
  const address = watched("roguelite", `scene.name + if (scene.find("Shots")?.children ?? []).is_empty() { "" } else { " shot" }`);
  const tab = await open(t, address);
  await tab.line("Title");
  await tab.page.keyboard.press("Enter");
  await tab.line("Dungeon");
  await tab.page.mouse.move(800, 270);
  await tab.page.mouse.down();
  await tab.line("Dungeon shot");
  await until("a lit room", async () => (await tab.screenshot("roguelite")).colors.size > 200);
  assert.deepEqual(tab.warnings, []);
});

test("the deck-builder plays a dragged card, and resumes its run after a reload", async t => {
  const energy = `if scene.has("is_busy") && !scene.is_busy { " " + scene.find("Hero").energy } else { "" }`;
  const tab = await open(t, watched("deck-builder", `scene.name + ${energy}`));
  for (const screen of ["Title", "Map"]) {
    await tab.line(screen);
    await tab.page.keyboard.press("Enter");
  }
  await tab.line("Fight 3");
  await sleep(1000);
  await tab.page.mouse.move(480, 460);
  await tab.page.mouse.down();
  await tab.page.mouse.move(680, 280, { steps: 8 });
  await sleep(500);
  await tab.screenshot("deck-builder");
  await tab.page.mouse.up();
  assert.notEqual(await tab.line("Fight "), "Fight 3");

  await tab.page.reload();
  await tab.line("Title");
  await tab.page.keyboard.press("Enter");
  await tab.line("Fight 3");
  assert.deepEqual(tab.warnings, []);
});
