// Writes the client's message types from the protocol's schema. With --check, only compares them.
import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const source = new URL("../docs/protocol.schema.json", import.meta.url);
const target = new URL("../client_web/protocol.d.ts", import.meta.url);

/** The generator knows tuples by their older spelling. */
function olderTuples(_key, node) {
  if (!node?.prefixItems) return node;
  const { prefixItems, ...rest } = node;
  return { ...rest, items: prefixItems };
}

const types = await compile(JSON.parse(await readFile(source, "utf8"), olderTuples), "Message", {
  additionalProperties: false,
  bannerComment: "// Generated from docs/protocol.schema.json by `npm run types`. Do not edit.",
});

if (!process.argv.includes("--check")) {
  await writeFile(target, types);
} else if (types !== (await readFile(target, "utf8"))) {
  console.error("client_web/protocol.d.ts does not match the protocol. Run `npm run types`.");
  process.exitCode = 1;
}
