// Carries one request at a time: over the websocket route, or through Streamlit where that fails.

import { Leaving } from "./leaving.js";
import { isScriptRunning, isStreamlitOffline, onStreamlitConnection } from "./streamlit.js";
import { unpack } from "./wire.js";

const SOCKET_TIMEOUT_MS = 3000;
const REPLY_TIMEOUT_MS = 60_000;
const [LOST_AFTER_SECONDS, SLOW_UPLOAD] = [8, 20_000]; // bytes a second
const NUMBER_LENGTH = 8;

/** The request may or may not have reached the server. */
export class ConnectionError extends Error {}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Transport {
  /** @type {"socket" | "fragment" | null} */
  kind = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Component | null} */
  #component = null;
  /** @type {{ resolve(reply: ArrayBuffer): void, reject(reason: Error): void } | null} */
  #waiting = null;
  #leaving = new Leaving();
  #wasOffline = false;
  #number = Math.floor(Math.random() * 1e7);

  /** @param {URL} root @param {string} page */
  constructor(root, page) {
    this.url = new URL(`api/stage?page=${page}`, root).href.replace(/^http/, "ws");
    onStreamlitConnection(() => {
      if (this.kind !== "fragment" || !isStreamlitOffline()) return;
      this.#wasOffline = true;
      this.#break();
    });
  }

  /** Rejects if the line breaks; the next call mends it. @param {object} request */
  async ask(request) {
    if (this.kind !== "fragment" && this.#socket?.readyState !== WebSocket.OPEN) {
      await this.#connect();
    }
    // Through Streamlit, a request from a page that is being left would break the next page.
    while (this.kind === "fragment" && (!this.#component || this.#leaving.isUnderWay)) {
      await sleep(100);
    }
    // A server that was restarted knows the fragment only once it has run the whole page.
    while (this.#wasOffline && isScriptRunning() && !isStreamlitOffline()) await sleep(100);
    if (this.kind === "fragment" && isStreamlitOffline())
      throw new ConnectionError("Streamlit is offline.");
    this.#wasOffline = false;
    const reply = new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
    const text = JSON.stringify(request);
    if (this.kind === "socket") this.#socket?.send(text);
    else this.#component?.setTriggerValue("request", [++this.#number, text]);
    const timer = setTimeout(() => this.#break(), REPLY_TIMEOUT_MS);
    const watch = this.kind === "fragment" ? this.#watchForLoss(text.length) : 0;
    try {
      return await unpack(await reply);
    } finally {
      clearTimeout(timer);
      clearInterval(watch);
    }
  }

  /** Streamlit drops a request that a run of the whole page overtakes, and then stands idle.
   * @param {number} bytes */
  #watchForLoss(bytes) {
    let idleSeconds = -bytes / SLOW_UPLOAD;
    return setInterval(() => {
      if (!isScriptRunning() && ++idleSeconds > LOST_AFTER_SECONDS) this.#break();
    }, 1000);
  }

  /** Streamlit has drawn the component, perhaps with a reply. @param {Component} component */
  receive(component) {
    if (!this.#component) this.#leaving.arrive();
    this.#component = component;
    const { data } = component;
    if (!data?.length) return;
    const number = Number(new TextDecoder().decode(data.subarray(0, NUMBER_LENGTH)));
    if (number === this.#number) this.#waiting?.resolve(data.slice(NUMBER_LENGTH).buffer);
  }

  unmount() {
    this.#component = null;
    if (this.kind === "fragment") this.#break();
  }

  #break() {
    this.#socket?.close();
    this.#waiting?.reject(new ConnectionError("The connection broke."));
  }

  async #connect() {
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    const opened = await new Promise((resolve) => {
      socket.onopen = () => resolve(true);
      socket.onclose = () => resolve(false);
      setTimeout(resolve, SOCKET_TIMEOUT_MS, false);
    });
    if (!opened) {
      socket.close();
      // A route that once worked is not blocked: the server or the network is down.
      if (this.kind === "socket") throw new ConnectionError("The server cannot be reached.");
      this.kind = "fragment";
      return;
    }
    socket.onmessage = (event) => this.#waiting?.resolve(event.data);
    socket.onclose = () => this.#socket === socket && this.#break();
    this.#socket = socket;
    this.kind = "socket";
  }
}
