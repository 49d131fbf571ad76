// Streamlit drops a request without a word while it is offline, and shows that state only here.

const STATE = "data-test-connection-state";

export const isStreamlitOffline = () =>
  Boolean(document.querySelector(`[${STATE}]:not([${STATE}=CONNECTED])`));

export const isScriptRunning = () =>
  Boolean(
    document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])"),
  );

/** @param {() => void} listener Called when the connection is lost, and when it is back. */
export function onStreamlitConnection(listener) {
  new MutationObserver(listener).observe(document.body, {
    subtree: true,
    attributeFilter: [STATE],
  });
}
