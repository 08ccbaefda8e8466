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
  let retry, ownSeq;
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

  const isIt = (tap) => (other) => other.fields.id === tap.fields.id;
  const undoes = (tap) => (other) => other.fields.of === tap.fields.id;
  const forget = (tap) => change((all) => all.filter((other) => !isIt(tap)(other) && !undoes(tap)(other)));

  /** For every waiting tap. Entries up to `seen` are accounted for; those up to `despite` are no objection. */
  function raise(mark, seq) {
    change((all) => all.map((tap) => ({ ...tap, fields: { ...tap.fields, [mark]: Math.max(tap.fields[mark] ?? 0, seq) } })));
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
    const seq = reply.ok && reply.headers.get("Referee-Seq"); // a Wi-Fi login page says 200 too
    const why = reply.headers.get("Content-Type")?.startsWith("text/plain") ? text : "";
    if (seq) {
      change((all) => all.filter((other) => !isIt(tap)(other)));
      ownSeq = seq;
      const same = reply.headers.get("Referee-Same");
      if (same) raise("seen", same);
      note = "";
      if (same && tap.fields.do === "say") mention(`Already logged: ${tap.label}. It counts once.`);
      connection.show(text, Number(seq));
    } else if (!why || reply.status >= 500 || reply.status === 429) {
      note = `Not saved yet. ${why} Your taps are kept on this phone.`;
      return false;
    } else if (queue.get().some(undoes(tap))) {
      forget(tap); // it was taken back, and never got in
    } else if (reply.status !== 409 && reply.status !== 404 && queue.get().length === 1) {
      change(() => []);
      note = why;
      if (tap.typed) byId("say").elements.text.value ||= tap.fields.text;
    } else {
      const clash = Number(reply.headers.get("Referee-Clash"));
      change((all) => all.map((other) => (isIt(tap)(other) ? { ...other, held: why, clash } : other)));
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

  /** The answer is about this tap alone: those behind it may still be in the log already. */
  function resolve(keep) {
    const [tap] = queue.get();
    if (!tap?.held) return;
    const again = { ...tap, held: "", fields: { ...tap.fields, match: view().match, seen: view().seq } };
    if (keep) change(([, ...rest]) => [again, ...rest]);
    else forget(tap);
    raise("despite", tap.clash);
    changed();
    send();
  }

  /** The waiting taps that no waiting undo aims at. */
  function standing() {
    const all = queue.get();
    return all.filter((tap) => tap.fields.do !== "undo" && !all.some(undoes(tap)));
  }

  addEventListener("online", send);
  addEventListener("pageshow", send);
  addEventListener("storage", changed);

  const isOwn = (seq) => seq === ownSeq || queue.get().length > 0;

  return { add, resolve, standing, isOwn, tell, waiting: queue.get, note: () => note };
})();
