// Writes protocol.d.ts from the server's JSON Schema. With --check, fails if the file is stale.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const python = process.env.PYTHON ?? "../../.venv/bin/python";
const printed = execFileSync(python, ["-m", "samedeal.protocol.schema"], { encoding: "utf8" });

/** Null is never on the wire, titles would become aliases, and the compiler knows only the older form of tuples. */
function simplify(_key, node) {
  if (node === null || typeof node !== "object" || Array.isArray(node)) return node;
  const { title, prefixItems, ...rest } = node;
  if (typeof title === "object") rest.title = title;
  if (prefixItems) rest.items = prefixItems;
  const choices = rest.anyOf?.filter((choice) => choice.type !== "null");
  if (choices?.length === 1) return { ...choices[0], ...(choices[0].$ref ? {} : { description: rest.description }) };
  if (rest.$ref) return { $ref: rest.$ref };
  return choices ? { ...rest, anyOf: choices } : rest;
}

const schema = JSON.parse(
  printed.replaceAll('/Error"', '/ServerError"').replace('"Error":', '"ServerError":'),
  simplify,
);
schema.$defs.JsonValue = { tsType: "unknown" };
const types = await compile(schema, "Message", {
  additionalProperties: false,
  bannerComment: "// Generated from the server's protocol by `npm run types`. Do not edit.",
  style: { printWidth: 120 },
});

if (!process.argv.includes("--check")) {
  writeFileSync("protocol.d.ts", types);
} else if (readFileSync("protocol.d.ts", "utf8") !== types) {
  console.error("protocol.d.ts is stale: run `npm run types` in clients/web.");
  process.exit(1);
}
