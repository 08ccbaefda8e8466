// Taps wait here, on the phone, until the server has them on disk. All that are waiting go together, in order.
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
  const AT_ONCE = 150;
  const queue = kept(`taps ${table.dataset.id}`, []); // by the table's id, which outlasts its links
  let sending, retry, question, askedAt;
  let note = "";
  let trouble = "";

  const changed = () => table.dispatchEvent(new Event("queued"));
  const undoes = (id) => (tap) => tap.request.command.id === id;
  const drop = (ids) => queue.set(queue.get().filter((tap) => !ids.includes(tap.request.id)));
  const takeBack = (id) => drop([id, ...queue.get().filter(undoes(id)).map((tap) => tap.request.id)]);
  const amend = (fields) => queue.set(queue.get().map((tap) => ({ ...tap, request: { ...tap.request, ...fields(tap.request, tap.label) } })));

  /** `how` is what the page needs to know of the tap while it waits. */
  function add(command, label, { seen = view().seq, ...how }) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const request = { id, command, match: Number(view().match), seen: Number(seen) };
    queue.set([...queue.get(), { request, label, ...how, shown: view().seq, at: Date.now() }]);
    tell("");
    send();
  }

  async function post(body) {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), PATIENCE);
    const reply = await fetch(`${base}/tap`, { method: "POST", body, signal: stop.signal });
    // A Wi-Fi login page answers too, but not with JSON or plain text.
    return reply.headers.get("Content-Type").startsWith("text/plain") ? { failed: await reply.text(), gone: reply.status === 404 } : reply.json();
  }

  async function send() {
    const sent = queue.get().slice(0, AT_ONCE);
    if (sending || !sent.length || (question && askedAt >= view().seq)) return;
    sending = true;
    clearTimeout(retry);
    let answered = false;
    try {
      const body = JSON.stringify(sent.map(({ request, at }) => ({ ...request, age: Math.max(0, Date.now() - at) })));
      const { failed, gone, ...reply } = await (socket.ask(body, PATIENCE) ?? post(body));
      if (gone) trouble = say("linkReplaced", { taps: standing().map((tap) => tap.label).join(", ") });
      else if (failed) trouble = say("notSaved", { why: failed });
      else {
        settle(sent, reply);
        answered = true;
      }
    } catch {
      // They may or may not have arrived. Their ids make it safe to send them again.
    }
    sending = false;
    changed();
    if (answered) send();
    else retry = setTimeout(send, RETRY);
  }

  function settle(sent, reply) {
    const tapFor = ({ id }) => sent.find((tap) => tap.request.id === id);
    const repeats = reply.done.filter(({ how, seq }) => how === "already" && seq);
    drop(reply.done.map(({ id }) => id));
    amend(({ seen }) => ({ seen: Math.max(seen, ...repeats.map(({ seq }) => seq)) }));
    amend(({ id }, asked) => reply.question?.about.includes(id) && { asked });
    const moves = repeats.map(tapFor).filter(({ request: { command } }) => command.move || command.text);
    if (moves.length) mention(moves[1] ? say("severalLogged") : say("alreadyLogged", moves[0]));
    if (reply.refused) {
      const tap = tapFor(reply.refused);
      const { why } = reply.refused;
      takeBack(tap.request.id);
      note = sent[1] ? say("notLogged", { ...tap, why }) : why;
      if (tap.request.command.text) byId("say").elements.text.value ||= tap.label;
    }
    [question, askedAt, trouble] = [reply.question, reply.seq, ""];
    connection.show(reply.view, reply.seq);
  }

  function tell(words) {
    note = words;
    changed();
  }

  function mention(words) {
    note = words;
    setTimeout(() => note === words && tell(""), MENTION);
  }

  /** Gives the first tap that the answer dropped, if any. */
  function answer(place) {
    const { label, ...fields } = question.choices[place];
    const { about } = question;
    const dropped = Object.keys(fields).length ? undefined : queue.get().find((tap) => about.includes(tap.request.id));
    if (dropped) about.forEach(takeBack);
    else amend(({ id }) => about.includes(id) && { ...fields, asked: "" });
    question = undefined;
    send();
    return dropped;
  }

  /** The waiting taps that no waiting Undo aims at. */
  function standing() {
    const all = queue.get();
    return all.filter((tap) => !tap.undo && !all.some(undoes(tap.request.id)));
  }

  addEventListener("online", send);
  addEventListener("pageshow", send);
  addEventListener("storage", changed);
  table.addEventListener("shown", () => question && send()); // another phone may have settled it
  table.addEventListener("gone", (event) => {
    if (queue.get().length) event.preventDefault(); // the page stays, to say what is still waiting
  });

  return { add, answer, standing, tell, waiting: queue.get, note: () => trouble || note, question: () => queue.get()[0] && question };
})();
