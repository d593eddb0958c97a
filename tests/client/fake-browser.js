/** The few browser globals that the connection and a session use. Import it before them. */

export const sockets = [];

class FakeSocket extends EventTarget {
  static OPEN = 1;
  readyState = FakeSocket.OPEN;
  sent = [];

  constructor() {
    super();
    sockets.push(this);
  }

  send(json) {
    this.sent.push(JSON.parse(json));
  }

  close() {}

  fire(type, details) {
    this.dispatchEvent(Object.assign(new Event(type), details));
  }
}

globalThis.navigator ??= { languages: [] };
Object.assign(globalThis, {
  WebSocket: FakeSocket,
  document: Object.assign(new EventTarget(), { hidden: false }),
  location: new URL("http://localhost/"),
  addEventListener() {},
  fetch: async () => ({ ok: true, json: async () => ({ token: null }) }),
  matchMedia: () => new EventTarget(),
});
