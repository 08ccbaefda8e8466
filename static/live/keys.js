// The keys of any game: a tap queues the command that the server gave its key, and the page shows what waits.
// A command may have blanks, such as "$who". A game's own script fills those in, through `keys.game`.
// A key that ends a round says what each player gets, as data-points='{"2": 30}' or as `how.points`: see unsaved.js.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

const keys = (() => {
  const REPEAT = 500; // ms in which a second tap on the same spot is a slip
  const SLOW = 600; // ms of waiting, after which the keys on show may be out of date
  const OVERTAKEN = 1000; // ms in which a thumb may still be on its way to Rematch, after another phone's
  const saved = kept(`draft ${table.dataset.id}`, {});
  const draft = saved.get(); // the move that is being tapped in
  const me = table.dataset.me;
  const appDeals = table.classList.contains("dealt");
  const menu = document.querySelector(".menu");
  let last = { at: -Infinity, x: 0, y: 0 };
  let rematch; // where that key last stood, and when it went
  let shownPeople = view().people;
  let slowTimer, fetchingPads, focused, shownSeq, shownQuestion;

  /** A game's script replaces those that it needs. */
  const game = {
    pad: () => draft.pad || view().pad, // the name of the keys to show
    press(key, label, how) {}, // a key that has no command
    sent(key) {},
    undone(tap) {}, // Undo took back a tap that was still waiting
    dropped(tap) {}, // the answer to a question dropped a tap
    blanks: () => ({}), // values for any command's blanks
    seen: () => draft.since, // the last entry that was on show when the move was begun
    begun: () => false, // whether the draft should outlast a change of phase
    roomy: () => true, // whether the pad on show leaves room for large tiles
    paint() {},
  };

  function resetDraft(pad) {
    for (const part of Object.keys(draft)) delete draft[part];
    return Object.assign(draft, { scene: view().scene, phase: view().phase, pad });
  }

  const hasPads = () => !("notYet" in byId("pads").dataset); // a page that opens on a win comes without them
  const isSlow = () => taps.waiting().some((tap) => Date.now() - tap.at >= SLOW);

  function send(form, label, how = {}, blanks = {}) {
    const who = how.who ?? (appDeals ? me : draft.who);
    const values = { who: Number(who ?? 0), ...game.blanks(), ...blanks };
    const command = JSON.parse(form, (_, value) => (typeof value === "string" && value[0] === "$" ? values[value.slice(1)] : value));
    const seen = game.seen();
    resetDraft();
    taps.add(command, label, { ...how, who, seen });
  }

  const takeBack = (id) => send(JSON.stringify({ do: "undo-request", id }), say("undo"), { undo: "waiting" });

  function undo(key, points) {
    const waiting = taps.standing().at(-1);
    if (!waiting) return send(key.do, say("undo"), { undo: "saved", points });
    takeBack(waiting.request.id);
    game.undone(waiting);
  }

  function press(button) {
    const key = button.dataset;
    const label = button.getAttribute("aria-label") ?? button.textContent.trim();
    const points = key.points && JSON.parse(key.points);
    const how = { then: key.then, who: key.who, mark: key.mark, points, notice: button.closest(".notice")?.firstElementChild.textContent };
    if (key.choice) {
      const dropped = taps.answer(key.choice);
      if (dropped) game.dropped(dropped);
    } else if ("undo" in key) undo(key, points);
    else if (key.takeBack) key.takeBack.split(" ").reverse().forEach(takeBack);
    else if (key.do) {
      send(key.do, label, how);
      game.sent(key);
    } else {
      if ("open" in key) resetDraft(key.open);
      game.press(key, label, how);
    }
  }

  /** The second half of a double tap, which may land on whatever has taken the key's place. */
  function isSlip(event, key) {
    const { x, y } = event.detail ? event : key.getBoundingClientRect(); // a keyboard has no pointer
    const near = Math.hypot(x - last.x, y - last.y) < 24;
    if (near && event.timeStamp - last.at < REPEAT && !("again" in key.dataset && last.again)) return true;
    last = { at: event.timeStamp, x, y, again: "again" in key.dataset };
    return false;
  }

  function followRematchKey() {
    const box = byId("rematch")?.getBoundingClientRect();
    if (box) rematch = { box };
    else if (rematch) rematch.gone ??= performance.now();
  }

  /** A tap meant for Rematch, which lands on the new match's keys. */
  function isOvertaken({ x, y, timeStamp }) {
    if (!(timeStamp - rematch?.gone < OVERTAKEN) || rematch.gone - last.at < OVERTAKEN) return false;
    const { left, right, top, bottom } = rematch.box;
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const aroundLastNumber = (words) => words.split(/(-?\d+(?:[,.\s]\d{3})*)(?=\D*$)/);

  /** One move of one version. Its number is marked if another version tells the same move with another. */
  function accountLine(move, others) {
    const [before, number, after] = aroundLastNumber(move);
    const rivals = others.flatMap((it) => it.moves).map(aroundLastNumber);
    const line = element("dd", move);
    if (rivals.some((it) => it[0] === before && it[1] !== number)) line.replaceChildren(before, element("mark", number), after);
    return line;
  }

  function paintQuestion() {
    const question = taps.question();
    const key = JSON.stringify(question, ["text", "accounts", "moves"]);
    table.classList.toggle("asking", Boolean(question));
    if (key === shownQuestion) return;
    shownQuestion = key;
    const accounts = question?.accounts.flatMap(({ whose, moves }) => [element("dt", whose), ...moves.map((move) => accountLine(move, question.accounts.filter((it) => it.whose !== whose)))]);
    const choices = (question?.choices ?? []).map(({ label }, place) => {
      const choice = Object.assign(element("button", label), { disabled: true });
      choice.dataset.choice = place;
      setTimeout(() => (choice.disabled = false), REPEAT); // a thumb may be on its way to a key that was here
      return choice;
    });
    byId("accounts").replaceChildren(...(accounts ?? []));
    byId("choices").replaceChildren(...choices);
  }

  function paintWaiting() {
    const waiting = taps.waiting();
    const [first] = waiting;
    connection.showWaiting(first ? say("waiting", { count: waiting.length }) : "");
    table.classList.toggle("waiting", Boolean(first));
    if (!first) all(".sent").forEach((key) => key.classList.remove("sent"));
    const note = taps.question()?.text ?? taps.note();
    byId("note").hidden = !note;
    if (byId("note").firstElementChild.textContent !== note) byId("note").firstElementChild.textContent = note;
    for (const key of all("#view .notice button")) {
      key.disabled = taps.standing().some((tap) => tap.notice === key.closest(".notice").firstElementChild.textContent);
    }
    const key = document.querySelector("[data-undo]");
    if (key) {
      const [words, tap] = [key.querySelector("small"), taps.standing().at(-1)];
      const undoing = waiting.some(({ undo }) => undo === "saved");
      key.disabled = !tap && (undoing || !key.dataset.do); // only the server knows what comes before it
      words.textContent = tap?.label ?? words.dataset.words;
    }
    clearTimeout(slowTimer);
    if (first && !isSlow()) slowTimer = setTimeout(paint, SLOW);
  }

  /** A count outlasts the arrival of this phone's own earlier rounds, but no other change of scene. */
  function keepDraftCurrent() {
    const { scene, phase, match } = view();
    if (draft.scene !== scene) {
      if (draft.count && draft.aheadIn === match && phase !== "over") Object.assign(draft, { scene, phase, aheadIn: undefined });
      else if (draft.digits || draft.cards?.length) setTimeout(taps.tell, 0, say("roundChanged"));
    }
    if (draft.scene !== scene || (draft.phase !== phase && !game.begun())) resetDraft();
    if (taps.standing().some(({ points }) => points !== undefined)) draft.aheadIn = match;
  }

  function paint() {
    keepDraftCurrent();
    saved.set(draft);
    Object.assign(table.dataset, { pad: hasPads() ? game.pad() : view().pad, phase: view().phase });
    if (hasPads()) game.paint();
    for (const part of all("[data-in]")) part.classList.toggle("in-use", part.dataset.in.split(" ").includes(table.dataset.pad));
    paintQuestion();
    paintWaiting();
    unsaved.paint(isSlow() && !taps.question());
    fitMiddle(Boolean(view().roomy) && (!hasPads() || game.roomy()));
    followRematchKey();
    // If the key with the focus has gone, keep the focus among the keys.
    if (focused && (focused.disabled || !focused.offsetParent || focused.closest(".menu:not([open]) nav"))) {
      document.querySelector(".thumb").focus({ preventScroll: true });
    }
  }

  async function keepPadsFresh() {
    if (fetchingPads || byId("pads").dataset.version === view().pads || (!hasPads() && view().phase === "over")) return;
    fetchingPads = true;
    const reply = await fetch(`${base}/pads`).catch(() => null);
    const text = reply?.ok && (await reply.text().catch(() => ""));
    if (text) await htmx.swap({ text, target: byId("pads"), sourceElement: table, swap: "outerHTML" });
    paint();
    setTimeout(() => {
      fetchingPads = false;
      keepPadsFresh();
    }, 300);
  }

  /** The tab's title, the menu and “Who are you?” name the players too, and are in no update. */
  async function keepNamesFresh() {
    const { people } = view();
    if (people === shownPeople) return;
    shownPeople = people;
    const html = await fetch(location.href).then((reply) => reply.text(), () => "");
    const fresh = new DOMParser().parseFromString(html, "text/html");
    if (people !== shownPeople) return;
    if (!fresh.getElementById("i-am")) return (shownPeople = undefined); // try again at the next update
    document.title = fresh.title;
    byId("i-am").replaceWith(fresh.getElementById("i-am"));
    const choices = fresh.querySelectorAll(".picker > .person");
    if (!choices.length) return;
    all(".picker > .person").forEach((key) => key.remove());
    document.querySelector(".picker > p")?.after(...choices);
  }

  /** It runs before any key's own listener. */
  function stopStrayTap(event) {
    const key = event.target.closest("button, a");
    if (!key || !(isOvertaken(event) || isSlip(event, key))) return;
    event.preventDefault();
    event.stopPropagation();
  }

  table.addEventListener("click", stopStrayTap, true);
  table.addEventListener("click", (event) => {
    const key = event.target.closest("button, a");
    if (!event.target.closest("summary")) menu.open = false;
    if (!key || key.form || key.href) return;
    if (key.id === "share-win") return import(byId("win").dataset.picture).then((it) => it.share(byId("win")), () => taps.tell(say("offline")));
    const waiting = taps.waiting().length;
    press(key);
    key.classList.toggle("sent", taps.waiting().length > waiting);
    paint();
  });

  table.addEventListener("focusin", ({ target }) => (focused = target));
  table.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    menu.firstElementChild.focus();
  });

  byId("say")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const { text } = event.target.elements;
    if (text.value.trim()) taps.add({ do: "say", text: text.value }, text.value, {});
    text.value = "";
  });

  const loadedFor = view().game;

  function shown() {
    if (view().game !== loadedFor) return location.reload(); // another game needs its own scripts and styles
    if (appDeals && shownSeq !== view().seq) taps.tell(""); // a hint is about one moment
    shownSeq = view().seq;
    paint();
    keepPadsFresh();
    keepNamesFresh();
  }

  addEventListener("resize", paint);
  table.addEventListener("load", paint, true); // the win's style sheet moves the keys
  table.addEventListener("queued", paint);
  table.addEventListener("shown", shown);
  addEventListener("DOMContentLoaded", shown); // the game's scripts have run by then
  if (navigator.serviceWorker) addEventListener("load", () => import(table.dataset.installer).catch(() => {}));

  return { game, draft, resetDraft, send, isSlow, me, appDeals };
})();
