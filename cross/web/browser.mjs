// Starts the system's Chromium, headless, with the packages that `./dev test-web` has installed.
import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const require = createRequire(`${repository}target/web/`);

export function launch() {
  const args = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"];
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  // Chromium's sandbox refuses to run as root.
  return require("playwright-core").chromium.launch({ executablePath, args, chromiumSandbox: process.getuid() !== 0 });
}
