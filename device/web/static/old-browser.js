// Sends a browser that is too old for the other scripts to a page that says so. Must run in any browser.
// Each of these features came with Chrome 87, Safari 15 or Firefox 98, or shortly before.
if (
  !(
    "replaceChildren" in Element.prototype &&
    window.CSS &&
    CSS.supports("inset", "0") &&
    window.BigInt64Array
  )
) {
  location.replace("/old-browser");
}
