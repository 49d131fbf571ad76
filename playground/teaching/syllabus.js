// The syllabus's Copy buttons. The Clipboard API is refused on a classroom's plain http.

for (const button of document.querySelectorAll(".syllabus button")) {
  const link = /** @type {HTMLAnchorElement} */ (button.closest("tr")?.querySelector("a"));
  /** @param {ClipboardEvent} copy */
  const giveAddress = (copy) => {
    copy.clipboardData?.setData("text/plain", link.href);
    copy.preventDefault();
  };
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(link); // some browsers copy only if something is selected
    document.addEventListener("copy", giveAddress);
    if (document.execCommand("copy")) button.textContent = "Copied";
    document.removeEventListener("copy", giveAddress);
    getSelection()?.removeAllRanges();
  });
  button.addEventListener("blur", () => button.replaceChildren("Copy link"));
}
