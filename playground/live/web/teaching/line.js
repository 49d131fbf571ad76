// The teaching pages' one line to the server. Requests take turns on it.

import { ConnectionError, sleep, Transport } from "../client/transport.js";
import { base64 } from "../client/wire.js";

const LOST = "The server cannot be reached. Check your connection.";

/** @type {Transport | undefined} */
let transport;
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {URL} appRoot */
export function theTransport(appRoot) {
  transport ??= new Transport(appRoot, "teaching");
  return transport;
}

/** A file, a text or other JSON, for a request. @param {unknown} content */
export function encoded(content) {
  const isPlain = [Blob, Uint8Array].some((type) => content instanceof type);
  const plain = isPlain || typeof content === "string" ? content : JSON.stringify(content);
  return base64(new Blob([/** @type {BlobPart} */ (plain)]));
}

/** It never rejects: a broken line is an `error` too.
 * @param {Command} command @param {object} fields
 * @param {PageDocument["parts"]} [saved] The parts that the server may ask for.
 * @returns {Promise<Answer<any>>} */
export async function ask(command, fields = {}, saved = undefined) {
  /** @type {Record<string, string>} */
  const parts = {};
  for (;;) {
    const reply = await inTurn({ ...fields, parts, command });
    if (!reply.need && reply.again === undefined) return reply;
    for (const digest of reply.need ?? []) parts[digest] = await encoded(saved?.get(digest) ?? "");
    await sleep(1000 * (reply.again ?? 0));
  }
}

/** @param {object} request @returns {Promise<any>} */
function inTurn(request) {
  turn = turn
    .then(() => transport?.ask(request))
    .catch((error) => {
      if (!(error instanceof ConnectionError)) reportError(error);
      return { error: LOST };
    });
  return turn;
}
