// The big screen must never freeze without saying so. TVs run this, so it keeps to ES2015.
(() => {
  const RELOAD_AFTER = 10000;
  const stuck = byId("stuck");

  /** Only once the server answers: a reload while it is away would leave the browser's error page up for good. */
  function reloadSoon() {
    setTimeout(() => fetch(location.href, { method: "HEAD" }).then(() => location.reload(), reloadSoon), RELOAD_AFTER);
  }

  table.addEventListener("shown", () => (document.title = `${view().names} · Referee`));
  stuck.hidden = true;
  addEventListener("error", () => {
    if (stuck.hidden) reloadSoon();
    stuck.hidden = false;
  });
})();
