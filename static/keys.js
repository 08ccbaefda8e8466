// The keys: putting an announcement together from taps. The server says what each key means; no rule is here.
"use strict";

(() => {
  const REPEAT = 400; // ms in which a second tap on the same spot is a slip
  const SLOW = 600; // ms after which the cards that fit may be out of date
  const PARTS = ["who", "verb", "label", "rank", "suit", "named", "way", "final"];
  const saved = kept(`draft ${base}`, {});
  const tipsSeen = kept("tips", []);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const view = () => byId("view").dataset;
  const dealt = table.classList.contains("dealt");
  const menu = document.querySelector(".menu");
  let draft = saved.get();
  let last = { at: -REPEAT, x: 0, y: 0 };
  let slowTimer, fetchingPads, focused;

  const afresh = (pad) => (draft = { scene: view().scene, phase: view().phase, pad });
  const isSlow = () => taps.waiting().some((tap) => Date.now() - tap.at >= SLOW);

  function pad() {
    const playing = view().phase === "playing" || taps.waiting().some((tap) => tap.deals);
    const plain = !dealt && playing && isSlow();
    return draft.pad || (plain ? "other" : view().pad);
  }

  /** The hand being counted: the one chosen, else this phone's own, else the first. */
  function counted() {
    const hands = all("#hands button");
    const usual = hands.find(({ dataset }) => dataset.who === table.dataset.me) ?? hands[0];
    return draft.verb ? draft : (usual?.dataset ?? {});
  }

  const terms = () => [...(draft.cards ?? []).map(([, worth]) => worth), ...(draft.digits ? [Number(draft.digits)] : [])];
  const total = () => terms().reduce((sum, term) => sum + term, 0);

  function send(fields, label) {
    const seen = draft.seen && pad() !== "catchup" ? { seen: draft.seen } : {};
    const given = Object.entries({ do: "say", ...seen, ...fields }).filter(([, value]) => value !== undefined);
    const deals = pad() === "deal" && Boolean(draft.rank);
    afresh(pad() === "scores" && view().phase !== "playing" ? draft.pad : undefined);
    taps.add(Object.fromEntries(given), label, { deals });
  }

  function nameOf(rank, suit) {
    const rankKey = document.querySelector(`#pads [data-rank="${rank}"]`);
    const suitKey = document.querySelector(`#pads .suit-key[data-suit="${suit}"]`);
    return [rankKey?.getAttribute("aria-label"), suitKey?.textContent].filter(Boolean).join(" of ");
  }

  function sendCardIfWhole() {
    const form = JSON.parse(byId("pads").dataset.forms)[pad()];
    if (!form || !draft.rank || draft.suit === undefined) return;
    const card = draft.rank + draft.suit;
    draft.naming = form.wilds.includes(card) && draft.named === undefined;
    if (draft.naming || (form.needsWho && !draft.who)) return;
    const said = (it) => [draft.verb ?? form.verb, it, draft.named, draft.way].filter(Boolean).join(" ");
    send({ text: said(card), who: draft.who }, said(nameOf(draft.rank, draft.suit)));
  }

  function choose(key) {
    if (key.rank) {
      draft = { ...draft, suit: draft.suit || undefined, named: undefined, seen: draft.seen ?? view().seq };
      draft.pad = pad(); // it must not change under the thumb
    }
    for (const part of PARTS.filter((name) => name in key)) {
      draft[part] = part === "final" && draft.final ? undefined : key[part];
    }
    sendCardIfWhole();
  }

  function count(key) {
    const { who, verb, label } = counted();
    draft = { ...draft, who, verb, label, cards: draft.cards ?? [], digits: draft.digits ?? "" };
    if (key.add) draft.cards.push([key.add, Number(key.worth)]);
    else if (key.digit) draft.digits = (draft.digits + key.digit).slice(0, 6);
    else if ("erase" in key && draft.digits) draft.digits = draft.digits.slice(0, -1);
    else if ("erase" in key) draft.cards.pop();
    else if (terms().length) {
      const hand = draft.digits ? `${total()} points` : draft.cards.map(([rank]) => (rank === "A" ? "ace" : rank)).join(" ");
      send({ text: `${verb} ${hand}`, who }, `${label} ${total()}`);
    }
  }

  async function hint() {
    const reply = await fetch(`${base}/hint`).catch(() => null);
    taps.tell(reply?.ok ? await reply.text() : "No hint just now.");
  }

  function press(button) {
    const key = button.dataset;
    const label = button.getAttribute("aria-label") ?? button.textContent.trim();
    const waiting = key.do === "undo" && taps.toUndo();
    if (key.held) taps.resolve(key.held === "send");
    else if (key.got) tipsSeen.set([...tipsSeen.get(), key.got]);
    else if ("hint" in key) hint();
    else if (waiting) send({ do: "undo", of: waiting.fields.id }, "Undo");
    else if (key.do) send({ do: key.do, target: key.target, text: key.say, who: key.who }, key.do === "undo" ? "Undo" : label);
    else if (key.say) {
      const who = key.who ?? (key.say.includes(":") ? undefined : dealt ? table.dataset.me : draft.who);
      send({ text: [key.say, key.say === "goes out" && draft.final].filter(Boolean).join(" "), who }, label);
      draft.pad = key.then ?? (key.say.endsWith("called") ? draft.pad : undefined);
    } else if (key.add || key.digit || "erase" in key || "done" in key) count(key);
    else {
      if ("open" in key) afresh(key.open);
      choose(key);
    }
  }

  function isSlip(event, button) {
    const { x, y } = event.detail ? event : button.getBoundingClientRect(); // a keyboard has no pointer
    const near = Math.hypot(x - last.x, y - last.y) < 16;
    if (near && event.timeStamp - last.at < REPEAT && !("again" in button.dataset && last.again)) return true;
    last = { at: event.timeStamp, x, y, again: "again" in button.dataset };
    return false;
  }

  function paintKeys() {
    const shown = pad();
    const hand = counted();
    const usual = shown === "deal" || (shown === "other" && !isSlow()) ? view().who : undefined;
    const mark = (selector, holds) => all(selector).forEach((key) => key.setAttribute("aria-pressed", holds(key.dataset)));
    table.dataset.pad = draft.naming ? "name" : shown;
    table.dataset.phase = view().phase;
    mark("[data-tab]", (key) => key.open === shown);
    mark("#pads .chips [data-who]", (key) => key.who === (draft.who ?? usual));
    mark("#hands button", (key) => key.who === hand.who);
    mark("#pads [data-rank]", (key) => key.rank === draft.rank);
    mark("#pads .suit-key[data-suit]", (key) => key.suit === draft.suit);
    for (const back of all('#pads [data-open=""]')) back.disabled = !draft.pad && !draft.naming;
    mark("[data-way]", (key) => key.way === draft.way);
    mark("[data-final]", () => Boolean(draft.final));
    for (const tip of all("[data-tip]")) tip.hidden = tipsSeen.get().includes(tip.dataset.tip);
    if (!byId("working")) return;
    const working = terms().length > 1 ? `${terms().join(" + ")} = ${total()}` : `${terms()}`;
    byId("counting").textContent = hand.label ?? "";
    if (byId("working").textContent !== working) byId("working").textContent = working;
  }

  function paintWaiting() {
    const waiting = taps.waiting();
    const [first] = waiting;
    connection.showWaiting(first ? `${waiting.length} waiting` : "");
    table.classList.toggle("waiting", Boolean(first));
    if (!first) all(".sent").forEach((key) => key.classList.remove("sent"));
    const note = first?.held ? `Not logged: ${first.label}. ${first.held}` : taps.note();
    byId("note").hidden = !note;
    byId("held").hidden = !first?.held;
    if (byId("note").firstElementChild.textContent !== note) byId("note").firstElementChild.textContent = note;
    const undo = document.querySelector("[data-do=undo]");
    if (undo) {
      const words = undo.querySelector("small");
      undo.disabled = !undo.dataset.target && !taps.toUndo();
      words.textContent = taps.toUndo()?.label ?? words.dataset.words;
    }
    clearTimeout(slowTimer);
    if (first && !isSlow()) slowTimer = setTimeout(paint, SLOW);
  }

  function paint() {
    const begun = draft.rank || draft.verb;
    if (draft.scene !== view().scene || (draft.phase !== view().phase && !begun)) afresh();
    saved.set(draft);
    paintKeys();
    paintWaiting();
    // A key that has gone must not take the keyboard's place with it.
    if (focused && (focused.disabled || !focused.offsetParent || focused.closest(".menu:not([open]) nav"))) {
      document.querySelector(".thumb").focus({ preventScroll: true });
    }
  }

  async function keepPadsFresh() {
    if (fetchingPads || byId("pads").dataset.mark === view().pads) return;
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

  table.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!event.target.closest("summary")) menu.open = false;
    if (!button || button.form || isSlip(event, button)) return;
    const before = taps.waiting().length;
    press(button);
    button.classList.toggle("sent", taps.waiting().length > before);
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
    if (text.value.trim()) taps.add({ do: "say", text: text.value }, text.value, { typed: true });
    text.value = "";
  });

  let shownSeq = view().seq;
  table.addEventListener("queued", paint);
  table.addEventListener("shown", () => {
    if (dealt && shownSeq !== (shownSeq = view().seq)) taps.tell(""); // a hint is about one moment
    paint();
    keepPadsFresh();
  });
  paint();
})();
