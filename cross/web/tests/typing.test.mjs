// Typing in a browser: keys, an input method, the clipboard and a finger.
import assert from "node:assert/strict";
import { test } from "node:test";
import { framed, game, onDisk, open, until } from "./support.mjs";

const form = game("form", `
  fn ready() {
    this.Name.on("submitted", |text| print(\`<\${text}>\`));
    this.Name.on("focus_exited", || print("left"));
  }
  fn update(dt) {
    if input.just_pressed(ACTION_UI_UP) { print("up"); }
    if !window.focused && this.Name.focused { print("unfocused"); }
  }`,
  { scene: `[Name]\ntype = "TextInput"\nposition = [20, 20]\nsize = [400, 0]` });

const isTyping = tab => tab.frame.evaluate(() => document.activeElement.tagName === "INPUT");

async function submitted(tab) {
  await tab.page.keyboard.press("Enter");
  return tab.line("<");
}

test("keys, an input method and the clipboard type, in a frame of another origin", async t => {
  const tab = await open(t, framed(form));
  const { keyboard, mouse } = tab.page;
  await mouse.click(100, 35);
  await until("the field's focus", () => isTyping(tab));
  await keyboard.type("Wasd é!");
  await keyboard.press("Backspace");
  assert.equal(await submitted(tab), "<Wasd é>");

  const devTools = await tab.page.context().newCDPSession(tab.page);
  await devTools.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
  await tab.screenshot("composing");
  await devTools.send("Input.insertText", { text: "ñ" });
  await keyboard.press("Control+a");
  assert.equal(await submitted(tab), "<Wasd éñ>");
  for (const key of ["Control+x", "Control+v", "Control+v"]) await keyboard.press(key);
  assert.equal(await submitted(tab), "<Wasd éñWasd éñ>");

  await mouse.click(600, 300);
  await until("the canvas's focus", async () => !await isTyping(tab));
  await keyboard.press("w");
  await tab.line("up");
  assert.deepEqual([tab.printed.slice(3), tab.warnings], [["left", "up"], []]);
});

test("a finger brings up a phone's keyboard, which has no key codes", async t => {
  const tab = await open(t, onDisk(form));
  await tab.touch("touchStart", [0, 100, 35]);
  await tab.touch("touchEnd");
  await until("the field's focus", () => isTyping(tab));
  await tab.page.keyboard.insertText("Zoë 😀x");
  await tab.page.evaluate(() => document.execCommand("delete"));
  assert.equal(await submitted(tab), "<Zoë 😀>");
  await tab.screenshot("typed");
  assert.deepEqual(tab.warnings, []);
});
