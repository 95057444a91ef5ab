// The scenes under tests/binary/fixtures/pictures, which say what they must show.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { repository } from "../browser.mjs";
import { exportTo, game, onDisk, open, output, until } from "./support.mjs";

const TOLERANCE = 5;

for (const name of ["shapes", "shaders", "lights", "views", "controls", "grid"]) {
  test(`${name} shows what it should`, async t => {
    const root = `${output}/pictures-project`;
    fs.cpSync(`${repository}tests/binary/fixtures/pictures`, root, { recursive: true });
    const settings = fs.readFileSync(`${root}/project.toml`, "utf8");
    fs.writeFileSync(`${root}/project.toml`, settings.replace("shapes.toml", `${name}.toml`).replace("= false", `= ${name === "grid"}`));
    const probes = [...fs.readFileSync(`${root}/${name}.toml`, "utf8").matchAll(/^# expect (.*) (.*) #(.*)/gm)];
    assert.ok(probes.length > 4);
    const tab = await open(t, onDisk(exportTo(`${name}.html`, root)), { viewport: { width: 256, height: 128 } });
    let wrong;
    await until(() => `${wrong.map(probe => probe[0])} ${tab.warnings}`, async () => {
      const { data } = await tab.screenshot(name);
      wrong = probes.filter(([, x, y, color]) =>
        Buffer.from(color, "hex").some((wanted, channel) => Math.abs(data[(y * 2 * 256 + x * 2) * 4 + channel] - wanted) > TOLERANCE));
      return wrong.length === 0;
    });
    assert.deepEqual(tab.warnings, []);
  });
}

// An export has only the decoders that its files need. Each of these images is red on the left.
for (const files of [["baseline.jpg", "progressive.jpg", "cmyk.jpg"], ["lossy.webp", "animated.webp"]]) {
  test(`${files.join(", ")} are decoded`, async t => {
    const copied = files.map(file => `engine/assets/src/image/samples/${file}`);
    const sprite = (path, at) => `[Image${at}]\ntype = "Sprite"\ntexture = "${path}"\nposition = [${100 + at * 100}, 100]\nscale = [4, 4]\n`;
    const tab = await open(t, onDisk(game("decoders", "", { scene: copied.map(sprite).join(""), copied })));
    await until(() => `red: ${tab.warnings}`, async () => {
      const { data, width } = await tab.screenshot("decoders");
      return files.every((_, at) => data[(100 * width + 80 + at * 100) * 4] > 240 && data[(100 * width + 80 + at * 100) * 4 + 2] < 16);
    });
    assert.deepEqual(tab.warnings, []);
  });
}
