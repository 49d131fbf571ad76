// How a player tells its panels what has changed.

/** @template {string} Topic */
export class Announcer {
  /** A refusal or a warning, until the next command succeeds. */
  notice = "";
  #events = new EventTarget();

  /** Calls the listener now, and after each change.
   * @param {(Topic | "notice")[]} topics @param {() => void} listener */
  on(topics, listener) {
    for (const topic of topics) this.#events.addEventListener(topic, listener);
    listener();
  }

  /** @param {Topic | "notice"} topic */
  emit(topic) {
    this.#events.dispatchEvent(new Event(topic));
  }

  /** @param {string} notice */
  say(notice) {
    this.notice = notice;
    this.emit("notice");
  }
}
