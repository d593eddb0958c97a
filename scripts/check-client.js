// The client's rules that neither Biome nor TypeScript can check.
import { readdirSync, readFileSync } from "node:fs";
import { PATHS } from "../client_web/lib/addresses.js";
import { checkAddresses } from "./client-checks/addresses.js";
import { checkAwaits } from "./client-checks/awaits.js";
import { checkCatalogue } from "./client-checks/catalogue.js";
import { checkFolders } from "./client-checks/folders.js";
import { checkStyles } from "./client-checks/styles.js";

const client = new URL("../client_web/", import.meta.url);
const paths = readdirSync(client, { recursive: true }).map((path) => path.replaceAll("\\", "/"));

function read(pattern) {
  const chosen = paths.filter((path) => pattern.test(path)).sort();
  return Object.fromEntries(chosen.map((it) => [it, readFileSync(new URL(it, client), "utf8")]));
}

const modules = read(/\.js$/);
const problems = [
  ...checkCatalogue(modules, read(/^locales\/.*\.json$/)),
  ...checkFolders(modules),
  ...checkAwaits(modules),
  ...checkStyles(read(/\.css$/)),
  ...checkAddresses(modules, Object.values(PATHS)),
];
for (const problem of problems) console.error(`client_web/${problem}`);
process.exitCode = problems.length ? 1 : 0;
