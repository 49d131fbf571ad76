// Space trains, also when a click has left the focus on a button that it would press again.

/** Someone who came to a button by keyboard still presses it with Space. @param {Stage} stage */
export function spaceTrainsAfterClick({ root, player }) {
  let cameByPointer = false;
  root.addEventListener("pointerdown", () => {
    cameByPointer = true;
  });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.key !== " ") cameByPointer &&= !["Tab", "Enter", "Escape"].includes(event.key);
    if (event.key !== " " || !cameByPointer || target.closest("dialog, [popover]")) return;
    if (!target.matches("button, summary, [type=range]")) return;
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) player.toggle();
  };
  root.addEventListener("keydown", onKey);
  root.addEventListener("keyup", onKey); // where Firefox presses a button
}
