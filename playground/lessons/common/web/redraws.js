// Asks the server's websocket for the scene under other settings. See redraws.py.

const RETRY_MS = 5000;

export class Redraws {
  /** @type {WebSocket | null} */
  #socket = null;
  #triedAt = -RETRY_MS;
  /** The figures of the last reply, from which the next takes its unchanged parts.
   * @type {string[][]} */
  #figures = [];

  /** @param {URL} appRoot */
  constructor(appRoot) {
    this.url = new URL("api/lesson", appRoot).href.replace(/^http/, "ws");
    this.connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    if (this.isOpen || performance.now() < this.#triedAt + RETRY_MS) return;
    this.#triedAt = performance.now();
    this.#socket?.close();
    this.#socket = new WebSocket(this.url);
  }

  /** One at a time. Null if the line broke. @param {object} request @returns {Promise<Scene | null>} */
  async ask(request) {
    const socket = /** @type {WebSocket} */ (this.#socket);
    /** @type {Blob | null} */
    const reply = await new Promise((resolve) => {
      socket.onmessage = ({ data }) => resolve(data);
      socket.onclose = () => resolve(null);
      socket.send(JSON.stringify(request));
    });
    if (!reply) return null;
    const inflated = reply.stream().pipeThrough(new DecompressionStream("deflate"));
    /** @type {Scene} */
    const scene = await new Response(inflated).json();
    scene.charts?.figures?.forEach((parts, chart) => {
      for (const index of parts.keys()) parts[index] ??= this.#figures[chart][index];
    });
    this.#figures = scene.charts?.figures ?? [];
    return scene;
  }

  close() {
    this.#socket?.close();
  }
}
