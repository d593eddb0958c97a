import { withoutComments } from "./source.js";

/** The first load waits for the catalogue before anything can be imported a second time. */
const FIRST = "lib/words.js";

/** Safari before 27 hands a module that is still awaiting to a second importer (WebKit bug 242740). */
export function* checkAwaits(modules) {
  for (const [path, source] of Object.entries(modules)) {
    const awaits = /^((export )?(const|let) [^=]+ = )?await /m.test(source);
    if (awaits && path !== FIRST) yield `${path}: remove the top-level await`;
    const bare = /(?<!lazily\(\s*\(\) =>\s*)\bimport\(/.test(withoutComments(source));
    if (bare) yield `${path}: import through lazily(), which brings the module's texts`;
  }
}
