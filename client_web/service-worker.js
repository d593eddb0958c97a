/**
 * Keeps one release whole, so that the page loads with no network. The server fills in RELEASE,
 * which changes this script with each release, and so makes the browser install it again.
 */

/** @type {{prefix: string, files: string[]}} */
const RELEASE = { prefix: "", files: [] };

const PATIENCE_MS = 3000;
const PAGE = "/";
const TEXTS = `locales/${new URLSearchParams(location.search).get("language")}`;

// The types of a worker and of a page cannot be checked together.
const worker = /** @type {any} */ (globalThis);

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request, preloadResponse } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (pathname.startsWith("/static/")) {
    event.respondWith(file(request, pathname));
  } else if (request.mode === "navigate") {
    const fresh = Promise.resolve(preloadResponse).then((response) => response ?? fetch(request));
    event.respondWith(pathname.startsWith("/api/") ? fresh : page(fresh));
  }
});

async function install() {
  const response = await fetch(PAGE, { cache: "no-cache" });
  // During an upgrade, another node may answer. The browser tries again at the next visit.
  if (!(await response.clone().text()).includes(RELEASE.prefix)) throw new Error(response.url);
  const cache = await caches.open(RELEASE.prefix);
  const files = [...RELEASE.files, `${TEXTS}.json`, `${TEXTS}.later.json`];
  await cache.addAll(files.map((path) => RELEASE.prefix + path));
  await cache.put(PAGE, response);
  await worker.skipWaiting();
}

async function activate() {
  // The release before stays, as an open page may still import its modules.
  const older = (await caches.keys()).filter((name) => name !== RELEASE.prefix).reverse();
  let kept = false;
  for (const name of older) {
    if (!kept && (await caches.match(PAGE, { cacheName: name, ignoreVary: true }))) kept = true;
    else await caches.delete(name);
  }
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** An address holds its release's hash, so whichever cache has it is right. @param {Request} request @param {string} path */
async function file(request, path) {
  const cached = await caches.match(path, { ignoreVary: true });
  try {
    return cached ?? (await fetch(request));
  } catch (error) {
    // Another language was chosen while offline.
    const kept = path.replace(/locales\/[\w-]+/, TEXTS);
    const standIn = await caches.match(kept, { ignoreVary: true });
    if (!standIn) throw error;
    return standIn;
  }
}

/** The server's page, unless it fails or is slow to come. @param {Promise<Response>} fresh */
async function page(fresh) {
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response && response.status < 502) return response;
  return (await caches.match(PAGE, { cacheName: RELEASE.prefix, ignoreVary: true })) ?? fresh;
}
