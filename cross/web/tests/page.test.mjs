// What a player expects of a game on the web.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { exportTo, framed, game, hotfoot, onDisk, open, output, project, served, until } from "./support.mjs";

const GREEN = 0x00ff00;
const NAME = `</title><script>console.log("injected")</script> & 'Wälker'`;
const walkerProject = project("walker", `
  let ticks = 0;
  let was_fullscreen = false;
  fn ready() { print(\`launch on \${window.platform} with \${save.get("steps", 0)} and \${input.bindings("step")}\`); }
  fn update(dt) {
    this.ticks += 1;
    if input.just_pressed(ACTION_STEP) { save.set("steps", save.get("steps", 0) + 1); print(\`step at \${this.ticks}\`); }
    if input.just_pressed(ACTION_REBIND) { input.rebind("step", ["x"]); print("rebound"); }
    if input.just_pressed(ACTION_FULL) { window.fullscreen = !window.fullscreen; }
    if input.just_pressed(ACTION_LEAVE) { quit(); }
    if window.fullscreen != this.was_fullscreen { this.was_fullscreen = window.fullscreen; print(\`fullscreen \${window.fullscreen}\`); }
  }
  fn draw(canvas) { canvas.rectangle(vec2(100, 100), vec2(40, 40), color("#00ff00")); }`,
  { settings: `id = "walker"\nname = ${JSON.stringify(NAME)}\n[input]\nstep = ["down", "pad:south"]\nrebind = ["r"]\nfull = ["f"]\nleave = ["q"]` });
const walker = exportTo("walker.html", walkerProject);

test("it plays from disk, asks for nothing else, and its name stays text", async t => {
  const tab = await open(t, onDisk(walker));
  await tab.shows("walker", GREEN, 1600);
  assert.equal(await tab.page.title(), NAME);
  await tab.page.keyboard.press("q");
  await tab.reach("ended");
  assert.deepEqual([tab.printed, tab.warnings], [[`launch on web with 0 and ["down", "pad:south"]`], []]);
  assert.deepEqual(tab.requests, [onDisk(walker)]);
});

test("the canvas follows its frame at the device's pixel ratio", async t => {
  const tab = await open(t, onDisk(walker), { deviceScaleFactor: 2 });
  const hasSize = size => until(size, async () => await tab.page.$eval("canvas", it => `${it.width}x${it.height}`) === size);
  await hasSize("1920x1080");
  await tab.page.setViewportSize({ width: 480, height: 400 });
  await hasSize("960x800");
  await tab.shows("ratio", GREEN, 1600);
});

test("in a frame of another origin, keys reach the game and scroll nothing", async t => {
  const tab = await open(t, framed(walker));
  await tab.page.mouse.click(500, 300);
  for (const key of ["Space", "PageDown", "ArrowDown"]) await tab.page.keyboard.press(key);
  await tab.page.mouse.wheel(0, 200);
  await tab.line("step");
  await tab.shows("framed", GREEN, 1600);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

test("save data and rebindings last, and damaged data is set aside", async t => {
  const tab = await open(t, onDisk(walker));
  await tab.page.keyboard.press("ArrowDown");
  await tab.line("step");
  await tab.page.keyboard.press("r");
  await tab.line("rebound");
  await tab.page.reload();
  assert.equal(await tab.line("launch"), `launch on web with 1 and ["x"]`);
  await tab.page.evaluate(() => localStorage["hotfoot/walker/save"] = "junk");
  await tab.page.reload();
  await tab.line("launch on web with 0");
  assert.equal(await tab.page.evaluate(() => localStorage["hotfoot/walker/save.damaged-1"]), "junk");
});

test("a player is told when storage is refused, and plays on", async t => {
  const before = () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
  const tab = await open(t, onDisk(walker), { before });
  await tab.page.keyboard.press("ArrowDown");
  await tab.line("step");
  assert.equal(await tab.text("#notice"), "Progress cannot be saved: the browser refuses storage here.");
  await tab.shows("refused", GREEN, 1600);
});

test("a hidden tab stands still, and comes back", async t => {
  const tab = await open(t, onDisk(walker));
  // Headless Chromium hides no tab, so the page is told that it is hidden.
  const setVisibility = value => tab.page.evaluate(value => {
    Object.defineProperty(document, "visibilityState", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
  await tab.shows("hidden", GREEN, 1600);
  await setVisibility("hidden");
  await tab.page.keyboard.press("ArrowDown");
  await sleep(1000);
  assert.equal(tab.printed.length, 1);
  await setVisibility("visible");
  await tab.line("step");
});

test("a lost context recovers", async t => {
  const tab = await open(t, onDisk(walker));
  await tab.shows("lost", GREEN, 1600);
  await tab.page.$eval("canvas", it => (window.loser = it.getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext());
  await tab.shows("lost", GREEN, undefined);
  await tab.page.keyboard.press("ArrowDown");
  await tab.line("step");
  await tab.page.evaluate(() => loser.restoreContext());
  await tab.shows("lost", GREEN, 1600);
});

test("a game goes fullscreen, and learns when the player leaves it", async t => {
  const tab = await open(t, onDisk(walker));
  await tab.page.keyboard.press("f");
  await tab.line("fullscreen true");
  await tab.page.waitForFunction(() => document.fullscreenElement);
  await tab.shows("fullscreen", GREEN, 1600);
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.line("fullscreen false");
});

test("a pad works", async t => {
  const before = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "A pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons, timestamp: 0 };
    navigator.getGamepads = () => [pad];
  };
  const tab = await open(t, served(walker), { before });
  await tab.shows("pad", GREEN, 1600);
  await tab.page.evaluate(() => pad.buttons[0] = { pressed: true, value: 1 });
  await tab.line("step");
});

test("a zip plays from a static host, and says why it cannot from disk", async t => {
  execFileSync("unzip", ["-o", `${output}/${exportTo("walker.zip", walkerProject)}`, "-d", `${output}/unzipped`]);
  const tab = await open(t, served("unzipped/index.html"));
  await tab.shows("zip", GREEN, 1600);
  assert.ok(await tab.page.$eval("progress", it => it.value > 1e6 && it.position > 0.999));
  assert.deepEqual(tab.requests.map(it => new URL(it).pathname).sort(), ["game.pack", "index.html", "player.wasm"].map(it => `/unzipped/${it}`));
  assert.match(await (await open(t, onDisk("unzipped/index.html"), { state: "failed" })).text("#cover p"), /need a web server/);
  fs.truncateSync(`${output}/unzipped/game.pack`, 100);
  assert.match(await (await open(t, served("unzipped/index.html"), { state: "failed" })).text("#cover p"), /damaged/);
});

test("a browser with no WebGL 2 shows a sentence", async t => {
  const tab = await open(t, onDisk(walker), { state: "failed", before: () => HTMLCanvasElement.prototype.getContext = () => null });
  assert.match(await tab.text("#cover p"), /needs WebGL 2/);
  await tab.screenshot("no-webgl");
});

test("the licences are in the page", async t => {
  const tab = await open(t, `${onDisk(walker)}#licenses`);
  assert.match(await tab.text("pre"), /Permission is hereby granted/);
});

test("sound starts with the first press", async t => {
  const music = "assets/platformer/music.ogg", effect = "assets/platformer/jump.wav";
  const name = game("sound", `
    fn ready() { audio.music("${music}"); }
    fn update(dt) {
      if input.just_pressed(ACTION_UI_LEFT) { audio.stop_music(); }
      if input.just_pressed(ACTION_UI_RIGHT) { audio.play("${effect}"); }
    }`, { copied: [music, effect] });
  const before = () => {
    const start = AudioBufferSourceNode.prototype.start;
    window.peaks = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      peaks.push(Math.max(...this.buffer.getChannelData(0)));
      start.call(this, when);
    };
  };
  const tab = await open(t, onDisk(name), { before });
  const hears = () => tab.page.waitForFunction(() => peaks.some(peak => peak > 0.02));
  await tab.page.keyboard.press("z");
  await hears();
  await tab.page.keyboard.press("ArrowLeft");
  await tab.page.waitForFunction(() => peaks.slice(-10).every(peak => peak === 0) && (peaks = []));
  await tab.page.keyboard.press("ArrowRight");
  await hears();
  assert.deepEqual(tab.warnings, []);
});

test("fingers work a stick, a button and a menu at once", async t => {
  const name = game("touch", `
    fn ready() { this.Screen.Menu.on("pressed", || print("menu")); }
    fn update(dt) {
      let wish = input.vector(ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN);
      if input.just_pressed(ACTION_UI_ACCEPT) { print(\`jump \${wish.x} with \${input.touches.len()}\`); }
    }`, { scene: `
    [Screen]
    type = "Screen"
    [Screen.Stick]
    type = "TouchStick"
    anchor = "bottom_left"
    position = [24, -24]
    color = "#00ff00"
    [Screen.Jump]
    type = "TouchButton"
    anchor = "bottom_right"
    position = [-24, -24]
    text = "Jump"
    [Screen.Menu]
    type = "Button"
    anchor = "center"
    text = "Menu"` });
  const tab = await open(t, onDisk(name));
  await until("the menu", async () => (await tab.screenshot("touch-before")).colors.get(0x343c58));
  assert.equal((await tab.screenshot()).colors.get(GREEN), undefined);
  await tab.touch("touchStart", [1, 88, 452]);
  await tab.touch("touchMove", [1, 300, 452]);
  await tab.touch("touchStart", [1, 300, 452], [2, 900, 480]);
  assert.equal(await tab.line("jump"), "jump 1.0 with 2");
  assert.ok((await tab.screenshot("touch")).colors.get(GREEN) > 1500);
  await tab.touch("touchStart", [1, 300, 452], [2, 900, 480], [3, 480, 270]);
  await tab.touch("touchEnd");
  await tab.line("menu");
});

test("an endless loop and runaway recursion are errors, and play goes on", async t => {
  const name = game("runaway", `
    fn deeper(n) { [n].map(|it| deeper(it + 1))[0] + 1 }
    fn plain(n) { plain(n + 1) + 1 }
    fn update(dt) {
      if input.just_pressed(ACTION_UI_LEFT) { deeper(0); }
      if input.just_pressed(ACTION_UI_UP) { plain(0); }
      if input.just_pressed(ACTION_UI_RIGHT) { let n = 1; while n > 0 { n = n % 7 + 1; } }
      if input.just_pressed(ACTION_UI_ACCEPT) { print("alive"); }
    }`);
  const tab = await open(t, onDisk(name));
  for (const [index, [key, cause]] of [["ArrowLeft", /calls nest/], ["ArrowUp", /calls nest/], ["ArrowRight", /ran for 15 s/]].entries()) {
    await tab.page.keyboard.press(key);
    assert.match(await until(key, () => tab.warnings[index]), cause);
    await tab.page.keyboard.press("Space");
    await tab.line("alive");
  }
});

test("scripts are compiled, and interpreted where the page may not compile", async t => {
  const name = game("fib", "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }\nfn ready() { print(fib(24)); }");
  const counting = await open(t, onDisk(name), { before: () => {
    window.instances = 0;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (type, given) => (instances++, new type(...given)) });
  } });
  await counting.line("46368");
  assert.ok(await counting.page.evaluate(() => instances) > 0);
  const refusing = await open(t, onDisk(name), { before: () => {
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new WebAssembly.CompileError(); } });
  } });
  await refusing.line("46368");
});

test("the empty template is at most 12 MB of WebAssembly, and 4 MB gzipped", async t => {
  fs.rmSync(`${output}/empty`, { recursive: true, force: true });
  hotfoot("new", `${output}/empty`, "--template", "empty");
  const module = execFileSync("unzip", ["-p", `${output}/${exportTo("empty.zip", `${output}/empty`)}`, "player.wasm"], { maxBuffer: 1e8 });
  const sizes = [module.length, gzipSync(module, { level: 9 }).length, fs.statSync(`${output}/${exportTo("empty.html", `${output}/empty`)}`).size];
  t.diagnostic(`the module, gzipped, and as one page: ${sizes.join(", ")} bytes`);
  assert.ok(sizes[0] <= 12e6 && sizes[1] <= 4e6, `${sizes}`);
});
