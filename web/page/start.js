// Starts the game, or says why this browser cannot. It uses only old syntax, so that every browser gets that far.
(function () {
  var message = /** @type {HTMLElement} */ (document.getElementById("message"));
  var own = /** @type {HTMLScriptElement} */ (document.querySelector("script[src$='start.js']"));

  function refuse() {
    message.textContent = message.getAttribute("data-unfit");
  }

  function drawsWebGl2() {
    var context = document.createElement("canvas").getContext("webgl2");
    var loser = context ? context.getExtension("WEBGL_lose_context") : null;
    if (loser) loser.loseContext();
    return context !== null;
  }

  if (location.protocol === "file:") {
    message.textContent = "This game must be opened from a web server, and not from a file. " +
      "To try it on this computer, run: wayfare play GAME --web";
    return;
  }
  // Browsers that have structuredClone also have all the syntax and the interfaces that the other scripts use.
  if (typeof WebAssembly !== "object" || typeof structuredClone !== "function" || !drawsWebGl2()) {
    refuse();
    return;
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = own.src.replace(/start\.js$/, "main.js");
  script.onerror = function () {
    var config = /** @type {unknown} */ (JSON.parse(document.body.getAttribute("data-config") || ""));
    message.textContent = /** @type {Config} */ (config).words.fetchFailed.replace("{reason}", "main.js");
    // A browser asks for a module only once on a page.
    setTimeout(function () {
      location.reload();
    }, 5000);
  };
  document.body.appendChild(script);
})();
