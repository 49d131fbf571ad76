// Carries one request at a time: over the websocket route, or through Streamlit where that fails.

import { Leaving } from "./leaving.js";
import { sleep } from "./patience.js";
import { unpack } from "./wire.js";

const SOCKET_PATIENCE = 3000;
const REPLY_PATIENCE = 60_000;
const NUMBER_LENGTH = 8;
// Streamlit drops a request without a word while it is offline, and shows that state only here.
const STATE = "data-test-connection-state";
const isStreamlitOffline = () => document.querySelector(`[${STATE}]:not([${STATE}=CONNECTED])`);
const isScriptRunning = () =>
  document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])");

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

  /** @param {URL} root */
  constructor(root, page = "stage") {
    this.url = new URL(`api/stage?page=${page}`, root).href.replace(/^http/, "ws");
    new MutationObserver(() => {
      if (this.kind !== "fragment" || !isStreamlitOffline()) return;
      this.#wasOffline = true;
      this.#break();
    }).observe(document.body, { subtree: true, attributeFilter: [STATE] });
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
    if (this.kind === "fragment" && isStreamlitOffline()) throw new Error("Streamlit is offline.");
    this.#wasOffline = false;
    const reply = new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
    const text = JSON.stringify(request);
    if (this.kind === "socket") this.#socket?.send(text);
    else this.#component?.setTriggerValue("request", [++this.#number, text]);
    const timer = setTimeout(() => this.#break(), REPLY_PATIENCE);
    return unpack(await reply.finally(() => clearTimeout(timer)));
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
    this.#waiting?.reject(new Error("The connection broke."));
  }

  async #connect() {
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    const opened = await new Promise((resolve) => {
      socket.onopen = () => resolve(true);
      socket.onclose = () => resolve(false);
      setTimeout(resolve, SOCKET_PATIENCE, false);
    });
    if (!opened) {
      socket.close();
      // A route that once worked is not blocked: the server or the network is down.
      if (this.kind === "socket") throw new Error("The server cannot be reached.");
      this.kind = "fragment";
      return;
    }
    socket.onmessage = (event) => this.#waiting?.resolve(event.data);
    socket.onclose = () => this.#socket === socket && this.#break();
    this.#socket = socket;
    this.kind = "socket";
  }
}
