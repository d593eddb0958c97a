import { language } from "../lib/words.js";
import { connection } from "../net/connection.js";

/** Has the page kept for use with no network. Over plain HTTP the browser offers no worker. */
export function keepForOffline() {
  // Once connected, so that it does not compete with the first screen. It also looks for a new release.
  connection.whenOnline(async () => {
    try {
      const script = `/service-worker.js?language=${language}`;
      await (await navigator.serviceWorker.register(script)).update();
    } catch {
      // Everything else works without it.
    }
  });
}
