import { posix } from "node:path";

// Comments are searched too, since that is where types are imported.
const RELATIVE_IMPORT = /(?:\bfrom |\bimport[ (])"(\.[^"]+)"/g;

/** No folder imports one that imports it back, directly or through others. */
export function* checkFolders(modules) {
  const imports = new Map();
  for (const [path, source] of Object.entries(modules)) {
    const from = folderOf(path);
    for (const [, target] of source.matchAll(RELATIVE_IMPORT)) {
      const to = folderOf(posix.join(posix.dirname(path), target));
      if (!from || !to || from === to) continue;
      imports.set(from, (imports.get(from) ?? new Map()).set(to, path));
    }
  }

  const finished = new Set();
  function* visit(folder, trail) {
    if (finished.has(folder)) return;
    for (const [next, path] of imports.get(folder) ?? []) {
      if (trail.includes(next)) {
        const cycle = [...trail.slice(trail.indexOf(next)), next];
        yield `${path}: folders import each other: ${cycle.join(" -> ")}`;
      } else {
        yield* visit(next, [...trail, next]);
      }
    }
    finished.add(folder);
  }
  for (const folder of imports.keys()) yield* visit(folder, [folder]);
}

function folderOf(path) {
  return path.includes("/") ? path.split("/")[0] : undefined;
}
