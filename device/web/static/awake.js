// Keeps the screen on, where the browser allows it: only on HTTPS, or on the referee's own machine.

function hold() {
  // A phone that is saving its battery refuses, and there is nothing to be done about that.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

export function stayAwake() {
  hold();
  document.addEventListener("visibilitychange", hold); // the browser drops the lock when the page is hidden
  document.addEventListener("click", hold, { once: true }); // Safari wants a touch first
}
