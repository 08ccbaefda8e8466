// The Listen key: it gets to a secure page, waits for the speech model, and opens the microphone.
"use strict";

(() => {
  const LOOK = 400; // ms between looks at what is being waited for
  const { root, words, ask } = listeningPanel;
  const [key, keysKey, setup] = ["listen", "listening-keys", "listening-setup"].map(byId);
  const [progress, link] = [setup.querySelector("progress"), setup.querySelector("a")];
  let wanted = false;
  let starting = Promise.resolve();

  const sleep = () => new Promise((resolve) => setTimeout(resolve, LOOK));

  /** With nothing to show, the box is put away. */
  function show({ text = "", downloaded = null, href = "" } = {}) {
    setup.hidden = !text && !href;
    setup.firstElementChild.textContent = text;
    Object.assign(progress, { hidden: downloaded === null, value: downloaded ?? 0 });
    Object.assign(link, { hidden: !href, href });
    byId("listening-warning").hidden = !href;
  }

  function paint(isListening) {
    key.textContent = words(isListening ? "listening" : "listen");
    key.setAttribute("aria-pressed", isListening);
    table.classList.toggle("hands-free", isListening && keysKey.getAttribute("aria-pressed") === "false");
    voice.follow(isListening);
    listeningPanel.showListening(isListening);
  }

  /** Cookies come along to the secure page, but the browser's store of waiting taps does not. */
  async function goSecure({ link: href, warns }) {
    while (wanted && taps.waiting().length) {
      show({ text: words("tapsFirst") });
      await sleep();
    }
    if (wanted && warns) show({ href });
    else if (wanted) location.assign(href);
  }

  async function start() {
    while (wanted) {
      const readiness = await ask(`listening/ready${isSecureContext ? "?secure" : ""}`, {});
      if (readiness.link) return goSecure(readiness);
      if (readiness.ready) break;
      const { downloaded } = readiness;
      if (wanted) show({ text: words(downloaded === null ? "preparing" : "downloading"), downloaded });
      await sleep();
    }
    if (!wanted) return;
    show();
    await microphone.open(() => stop(words("interrupted"))).catch((error) => {
      throw new Error(words(error.name === "NotAllowedError" ? "notAllowed" : "noMicrophone"));
    });
    if (!wanted) return microphone.close();
    navigator.wakeLock?.request("screen").catch(() => {}); // connection.js asks again whenever the page is shown
    paint(true);
  }

  function stop(why) {
    wanted = false;
    microphone.close();
    paint(false);
    show({ text: why });
  }

  function toggle() {
    if (wanted) return stop();
    wanted = true;
    starting = starting.then(() => key.getAttribute("aria-pressed") === "false" && start()).catch((error) => stop(error.message));
  }

  key.addEventListener("click", () => toggle());
  keysKey.addEventListener("click", () => {
    keysKey.setAttribute("aria-pressed", keysKey.getAttribute("aria-pressed") === "false");
    paint(true);
    table.dispatchEvent(new Event("queued"));
  });
  link.addEventListener("click", (event) => {
    if (!taps.waiting().length) return;
    event.preventDefault();
    goSecure({ link: link.href, warns: false });
  });
  setup.querySelector("button").addEventListener("click", () => stop());
  addEventListener("pagehide", () => stop());

  if (new URLSearchParams(location.search).has("listen")) history.replaceState(history.state, "", base); // a reload must not open the microphone
  if (root.dataset.starts) toggle();
})();
