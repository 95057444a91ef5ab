// Generated programs do the same compiled and interpreted in the browser, and the same as on the desktop.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { repository } from "../browser.mjs";
import { open, output, served } from "./support.mjs";

const count = process.env.HOTFOOT_PROGRAMS ?? "600";

test(`${count} generated programs agree`, async t => {
  const module = fs.readFileSync(`${repository}target/web/hotfoot-web-programs.wasm`);
  const [glue] = WebAssembly.Module.customSections(new WebAssembly.Module(module), "hotfoot-glue");
  fs.writeFileSync(`${output}/programs.wasm`, module);
  fs.writeFileSync(`${output}/programs.html`, `<link rel="icon" href="data:,"><script>${Buffer.from(glue)}; const programCount = () => ${count};</script>`);
  const tab = await open(t, served("programs.html"), { state: null });
  const failure = await tab.page.evaluate(async () => wasm_bindgen({ module_or_path: await (await fetch("programs.wasm")).arrayBuffer() }).then(() => "", error => error.stack));
  assert.equal(failure, "", `${failure}\n${tab.printed.join("\n")}`);
  t.diagnostic(await tab.line(`${count} programs`));
  assert.equal(tab.printed.at(-1), execFileSync(`${repository}target/debug/hotfoot-web-programs`, [count]).toString().trim().split("\n").at(-1));
});
