// Waiting for a server that is busy, full or gone.

/** The server answered, and the message is its reason. */
export class Refusal extends Error {}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Tries until it works, and meanwhile says why it does not.
 * @param {{ say(notice: string): void }} player @param {() => Promise<void>} attempt */
export async function persist(player, attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const isRefused = error instanceof Refusal;
      player.say(isRefused ? error.message : "The connection to the server is lost. Trying again…");
      await sleep(isRefused ? 3000 : 1000);
    }
  }
}
