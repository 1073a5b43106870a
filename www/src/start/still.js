// What shows until the core is ready: a still picture of the link's scene, or why the page cannot start.
// scripts/site/still.js puts this in the page as a classic script, so it runs where modules are blocked.

/** @param {Record<string, Record<"loading" | "oldBrowser" | "noWasm" | "blocked" | "noLoad", string>>} words */
export function showStill(words) {
  const still = /** @type {HTMLElement} */ (document.getElementById("still"));
  // Only the core can read a link, so these are guesses.
  const guess = (/** @type {string} */ name) =>
    (new RegExp(`${name}(?:=|%3d)([a-z]+)`).exec(location.href.toLowerCase()) || [])[1];
  const spoken = [guess("lang")].concat(navigator.languages.map((tag) => tag.split("-")[0]));
  const text = words[spoken.find((code) => code in words) || "en"];
  const fail = (/** @type {string} */ reason) => {
    if (still.querySelector("[role=alert]")) return;
    still.innerHTML = '<p role="alert"></p>';
    still.children[0].textContent = reason;
  };

  still.className = guess("scene") || "flock";
  still.appendChild(document.createElement("progress")).setAttribute("aria-label", text.loading);
  if (typeof WebAssembly !== "object") fail(text.noWasm);
  else if (!CSS.supports("selector(:has(a))")) fail(text.oldBrowser);
  addEventListener(
    "error",
    ({ target, error }) => {
      // A sandboxed frame has no origin, and so may fetch no module.
      if (target instanceof HTMLScriptElement && origin === "null") fail(text.blocked);
      else if (error instanceof SyntaxError || error instanceof WebAssembly.CompileError)
        fail(text.oldBrowser);
      else if (error || target instanceof HTMLScriptElement) fail(text.noLoad);
    },
    true,
  );
}
