// Plays an exported page with no window, as `--headless` plays an executable: play.mjs PAGE [--ticks N] [--replay FILE]
// With --times, each printed line starts with its time in milliseconds.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { launch } from "./browser.mjs";

const options = { ticks: { type: "string" }, replay: { type: "string" }, times: { type: "boolean" } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const browser = await launch();
const page = await browser.newPage();
await page.addInitScript(options => {
  window.hotfootOptions = options;
  window.lines = [];
  for (const kind of ["log", "warn", "error"]) console[kind] = text => lines.push({ kind, text: `${text}`, at: performance.now() });
}, { headless: true, ticks: values.ticks, replay: values.replay && readFileSync(values.replay, "utf8") });
// Chromium is still starting its other processes, which would take a benchmark's cores.
await page.waitForTimeout(1000);
await page.goto(pathToFileURL(positionals[0]).href);
const state = await (await page.waitForFunction(() => document.body.dataset.state, null, { polling: 200, timeout: 120000 })).jsonValue();
const [lines, sentence] = await page.evaluate(() => [lines, document.querySelector("#cover p").textContent]);
await browser.close();

for (const { kind, text, at } of lines) (kind === "log" ? console.log : console.error)(values.times ? `${at} ${text}` : text);
// A busy page passes its lines on late, so the benchmark cannot time them from outside.
const [start, end] = ["start", "end"].map(marker => lines.find(line => line.text === marker));
if (start && end) console.error(`milliseconds from start to end: ${end.at - start.at}`);
if (state !== "ended") console.error(sentence);
process.exitCode = Number(state !== "ended");
