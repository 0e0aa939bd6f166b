// As much of a browser as the page's `Room` and `Playback` touch. Requests and sockets go to the real server at `SERVER`.

const events = new EventTarget();
const send = fetch;

/** What the live region has been told. */
export const narrated = [];

function storage() {
  const stored = new Map();
  return {
    getItem: (key) => stored.get(key),
    setItem: (key, value) => stored.set(key, value),
    clear: () => stored.clear(),
  };
}

Object.assign(globalThis, {
  location: { href: process.env.SERVER, hash: "" },
  fetch: (path, options) => send(new URL(path, process.env.SERVER), options),
  localStorage: storage(),
  sessionStorage: storage(),
  addEventListener: events.addEventListener.bind(events),
  removeEventListener: events.removeEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  matchMedia: () => ({ matches: true }),
  document: Object.assign(new EventTarget(), {
    documentElement: {},
    querySelector: () => null,
    createElement: () => ({}),
    getElementById: () => ({ append: (line) => narrated.push(line.textContent), replaceChildren() {}, children: [] }),
  }),
});
Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });
