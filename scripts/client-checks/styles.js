/** A subject's stylesheet stays in the page, so two that define one class spoil each other's screens. */
export function* checkStyles(sheets) {
  const owners = new Map();
  for (const [path, source] of Object.entries(sheets)) {
    for (const [, name] of source.matchAll(/^\s*\.([\w-]+)\s*[{,]/gm)) {
      const owner = owners.get(name) ?? path;
      owners.set(name, owner);
      const bothShared = [owner, path].every((it) => it.startsWith("styles/"));
      if (owner !== path && !bothShared) yield `${path}: ${owner} defines .${name} too`;
    }
  }
}
