// The two large templates, played from their titles into a fight.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { exportTo, hotfoot, onDisk, open, output, until } from "./support.mjs";

/** Opens a template with a further autoload, which prints its scene's name and the expression whenever they change. */
function watch(t, template, expression) {
  const root = `${output}/${template}-project`;
  fs.rmSync(root, { recursive: true, force: true });
  hotfoot("new", root, "--template", template);
  fs.writeFileSync(`${root}/scripts/spy.rhai`, `let last = "";
    fn update(dt) {
        let now = scene.name + " " + { ${expression} };
        if now != this.last { print(now); }
        this.last = now;
    }`);
  fs.appendFileSync(`${root}/project.toml`, `Spy = "scripts/spy.rhai"\n`);
  return open(t, onDisk(exportTo(`${template}.html`, root)), { before: () => (window.hotfootOptions = { seed: "1" }) });
}

test("the roguelite starts by a key, and shoots toward the mouse", async t => {
  const tab = await watch(t, "roguelite", `
    if Curtain.visible { "hidden" } else if (scene.find("Shots")?.children ?? []).is_empty() { "calm" } else { "shot" }`);
  await tab.line("Title");
  await tab.page.keyboard.press("Enter");
  await tab.line("Dungeon calm");
  await tab.page.mouse.move(800, 270);
  await tab.page.mouse.down();
  await tab.line("Dungeon shot");
  await until("a lit room", async () => (await tab.screenshot("roguelite")).colors.size > 200);
  assert.deepEqual(tab.warnings, []);
});

test("the deck-builder plays a dragged card, and resumes its run after a reload", async t => {
  const tab = await watch(t, "deck-builder", `
    if !scene.has("is_busy") || scene.is_busy { "" }
    else if scene.Aim.is_dragging { if scene.Aim.pointed_target() == () { "dragging" } else { "aimed" } }
    else if scene.Hand.children.all(|card| card.scale.x > 0.94) { "energy " + scene.Hero.energy }
    else { "dealing" }`);
  for (const screen of ["Title", "Map"]) {
    await tab.line(screen);
    await tab.page.keyboard.press("Enter");
  }
  await tab.line("Fight energy 3");
  await tab.page.mouse.move(480, 460);
  await tab.page.mouse.down();
  await tab.screenshot();
  await tab.page.mouse.move(635, 240, { steps: 8 });
  await tab.line("Fight aimed");
  await tab.screenshot("deck-builder");
  await tab.page.mouse.up();
  assert.notEqual(await tab.line("Fight energy"), "Fight energy 3");

  await tab.page.reload();
  await tab.line("Title");
  await tab.page.keyboard.press("Enter");
  await tab.line("Fight energy 3");
  assert.deepEqual(tab.warnings, []);
});
