// Taps wait here, on the phone, until the server has them on disk. They go one at a time, in order.
"use strict";

/** Kept on the phone where the browser allows it, and for as long as the page is open in any case. */
function kept(name, usual) {
  let unsaved;
  return {
    get() {
      try {
        return unsaved ?? JSON.parse(localStorage.getItem(name)) ?? usual;
      } catch {
        return usual;
      }
    },
    set(value) {
      try {
        localStorage.setItem(name, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}

const taps = (() => {
  const PATIENCE = 5000;
  const RETRY = 700;
  const MENTION = 10000;
  const queue = kept(`taps ${base}`, []);
  let sending = false;
  let retry;
  let note = "";

  const view = () => byId("view").dataset;
  const change = (how) => queue.set(how(queue.get()));
  const changed = () => table.dispatchEvent(new Event("queued"));

  function add(fields, label, how) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const tap = { fields: { id, match: view().match, seen: view().seq, ...fields }, label, ...how, at: Date.now() };
    change((all) => [...all, tap]);
    note = "";
    changed();
    send();
  }

  /** Taps behind this one were made in the knowledge of it. */
  function haveSeen(seq) {
    change((all) => all.map((tap) => ({ ...tap, fields: { ...tap.fields, seen: Math.max(tap.fields.seen, seq) } })));
  }

  async function send() {
    const [tap] = queue.get();
    if (sending || !tap || tap.held) return;
    sending = true;
    clearTimeout(retry);
    let answered = false;
    try {
      const stop = new AbortController();
      setTimeout(() => stop.abort(), PATIENCE);
      const reply = await fetch(`${base}/tap`, { method: "POST", body: new URLSearchParams(tap.fields), signal: stop.signal });
      answered = settle(tap, reply, await reply.text());
    } catch {
      // It may or may not have arrived. Its id makes it safe to send again.
    }
    sending = false;
    changed();
    if (answered) send();
    else retry = setTimeout(send, RETRY);
  }

  function settle(tap, reply, text) {
    const isIt = (other) => other.fields.id === tap.fields.id;
    const seq = reply.ok && reply.headers.get("Referee-Seq"); // a Wi-Fi login page says 200 too
    const why = reply.headers.get("Content-Type")?.startsWith("text/plain") ? text : "";
    if (seq) {
      change((all) => all.filter((other) => !isIt(other)));
      const same = reply.headers.get("Referee-Same");
      if (same) haveSeen(same);
      note = "";
      if (same && tap.fields.do === "say") mention(`Already logged: ${tap.label}. It counts once.`);
      connection.show(text, Number(seq));
    } else if (!why || reply.status >= 500 || reply.status === 429) {
      note = `Not saved yet. ${why} Your taps are kept on this phone.`;
      return false;
    } else if (reply.status !== 409 && reply.status !== 404 && queue.get().length === 1) {
      change(() => []);
      note = why;
      if (tap.typed) byId("say").elements.text.value ||= tap.fields.text;
    } else {
      change((all) => all.map((other) => (isIt(other) ? { ...other, held: why } : other)));
    }
    return true;
  }

  function tell(words) {
    note = words;
    changed();
  }

  function mention(words) {
    note = words;
    setTimeout(() => note === words && tell(""), MENTION);
  }

  function resolve(keep) {
    change(([held, ...rest]) => (keep ? [{ ...held, held: "", fields: { ...held.fields, match: view().match } }, ...rest] : rest));
    haveSeen(view().seq);
    changed();
    send();
  }

  /** The last waiting tap that no waiting undo aims at. */
  function toUndo() {
    const all = queue.get();
    return all.findLast(({ fields }) => fields.do !== "undo" && !all.some((other) => other.fields.of === fields.id));
  }

  addEventListener("online", send);
  addEventListener("pageshow", send);
  addEventListener("storage", changed);

  return { add, resolve, toUndo, tell, waiting: queue.get, note: () => note };
})();
