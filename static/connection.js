// Keeps the page up to date: one stream, open only while the page is shown, and watched for silence.
"use strict";

const table = document.body;
const base = table.dataset.base;
const byId = (id) => document.getElementById(id);

const connection = (() => {
  const SILENCE = 25000; // the server speaks at least every 15 seconds
  const RETRY = 1000;
  let stream, timer;
  let heard = Date.now();
  let waiting = "";

  function showStatus() {
    const away = stream?.readyState !== EventSource.OPEN && Date.now() - heard > 2 * RETRY;
    byId("status").textContent = waiting || (away ? "Offline" : "");
  }

  /** An old reply never overwrites a newer one. */
  function show(html, seq) {
    if (seq > Number(byId("view").dataset.seq)) {
      htmx.swap({ text: html, target: table, sourceElement: table, swap: "none" });
      byId("spoken").textContent = byId("view").dataset.spoken;
    }
    table.dispatchEvent(new Event("shown"));
  }

  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function alive() {
    heard = Date.now();
    connectIn(SILENCE);
    showStatus();
  }

  function close() {
    stream?.close();
    clearTimeout(timer);
  }

  function connect() {
    close();
    if (document.hidden) return;
    stream = new EventSource(`${base}/stream?view=${byId("view").dataset.seq}`);
    stream.onmessage = (event) => {
      alive();
      show(event.data, Number(event.lastEventId));
    };
    stream.addEventListener("beat", alive);
    stream.addEventListener("gone", () => {
      close();
      location.reload();
    });
    stream.onerror = () => {
      stream.close();
      connectIn(RETRY);
      showStatus();
    };
    connectIn(5 * RETRY); // a first word should come at once
  }

  function wake() {
    heard = Date.now();
    connect();
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", connect);
  addEventListener("pagehide", close);

  return {
    show,
    showWaiting(words) {
      waiting = words;
      showStatus();
    },
  };
})();
