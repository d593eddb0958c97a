import { stringsIn, withoutComments } from "./source.js";

const OWNER = "lib/addresses.js";

/** Only one module spells the address of a screen. */
export function* checkAddresses(modules, screenPaths) {
  const firstSegments = screenPaths.map((path) => path.split("/")[1]).filter(Boolean);
  const spelled = new RegExp(`#/|^(\\$\\{[^}]*\\})?/(${firstSegments.join("|")})($|[/?#])`);
  for (const [path, source] of Object.entries(modules)) {
    if (path === OWNER) continue;
    const found = stringsIn(source).filter((string) => spelled.test(string));
    if (/\bhref(:| =) "\/"/.test(withoutComments(source))) found.push("/");
    for (const string of found) yield `${path}: make "${string}" with address() from ${OWNER}`;
  }
}
