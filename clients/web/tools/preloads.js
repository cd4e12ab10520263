// Lists in index.html every module on the way to a playable board, so that they load at once instead of in waves.
// With --check, fails if the list is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";

const modules = new Set(["main.js", "pages/home.js", "room/room.js"]);
for (const module of modules) {
  for (const [, path] of readFileSync(`site/${module}`, "utf8").matchAll(/^import [^;]*"(.+)";$/gm)) {
    modules.add(posix.join(posix.dirname(module), path));
  }
}

const links = [...modules].sort().map((module) => `    <link rel="modulepreload" href="${module}">\n`);
const page = readFileSync("site/index.html", "utf8");
const fresh = page.replace(/( *<link rel="modulepreload".*\n)+/, links.join(""));

if (!process.argv.includes("--check")) {
  writeFileSync("site/index.html", fresh);
} else if (page !== fresh) {
  console.error("The preloads in site/index.html are stale: run `npm run preloads` in clients/web.");
  process.exit(1);
}
