// One socket to a table, which mends itself.

const SILENCE = 35000; // The server speaks at least every 15 s.
const LONGEST_WAIT = 1500;

export class Line {
  /** @type {Table | undefined} */
  table;
  /** @type {Omit<Presence, "type">} */
  presence = { here: [], compiling: false };
  /** @type {Message | undefined} */
  refusal;
  isLost = false;
  #failures = 0;
  #timer = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  #listening = new AbortController();

  /** @param {string} id @param {string | undefined} token @param {(line: Line, table?: Table) => void} onchange */
  constructor(id, token, onchange) {
    this.id = id;
    this.token = token;
    this.onchange = onchange;
    const { signal } = this.#listening;
    addEventListener("online", () => this.#connect(), { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    // After a sleep, a socket may look open and be dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect(), { signal });
    this.#connect();
  }

  /** @param {Table} table */
  accept(table, isFirst = false) {
    if (!isFirst && this.table && table.version <= this.table.version) return;
    this.table = { ...table, at: performance.now() };
    this.onchange(this, this.table);
  }

  close() {
    this.#listening.abort();
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    const url = new URL(`api/tables/${this.id}/live`, location.href);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    let isFirst = true;
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token }));
    socket.onclose = () => this.#drop();
    socket.onmessage = (event) => {
      const frame = JSON.parse(event.data);
      this.#after(SILENCE, () => this.#drop());
      if (frame.type === "table") {
        this.#failures = 0;
        this.isLost = false;
        this.accept(frame, isFirst);
        isFirst = false;
      }
      if (frame.type === "presence") this.presence = frame;
      if (frame.type === "error" && ["denied.no-table", "denied.token", "denied.origin"].includes(frame.code)) {
        this.refusal = frame;
        this.close();
      }
      this.onchange(this);
    };
    this.#socket = socket;
    this.#after(8000, () => this.#drop());
  }

  #drop() {
    this.#hangUp();
    this.isLost = true;
    this.#after(Math.min(LONGEST_WAIT, 250 * 2 ** this.#failures++) * (0.5 + Math.random()), () => this.#connect());
    this.onchange(this);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
