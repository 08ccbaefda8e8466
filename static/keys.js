// The keys: putting an announcement together from taps. The server says what each key means; no rule is here.
"use strict";

(() => {
  const REPEAT = 400; // ms in which a second tap on the same spot is a slip
  const SLOW = 600; // ms after which the cards that fit may be out of date
  const GLANCE = 600; // ms in which a thumb is still on its way to the page as it was
  const PARTS = ["who", "verb", "label", "rank", "suit", "named", "way", "final"];
  const saved = kept(`draft ${base}`, {});
  const tipsSeen = kept("tips", []);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const view = () => byId("view").dataset;
  const dealt = table.classList.contains("dealt");
  const menu = document.querySelector(".menu");
  let draft = saved.get();
  let last = { at: -REPEAT, x: 0, y: 0 };
  let now = {}; // what the page shows, and what it showed until another phone changed it
  let before = { until: 0 };
  let slowTimer, fetchingPads, focused;

  const afresh = (pad) => (draft = { scene: view().scene, phase: view().phase, pad });
  const isSlow = () => taps.waiting().some((tap) => Date.now() - tap.at >= SLOW);

  /** Where the waiting taps lead, by what their keys said: the pad, and the hands still to count. */
  function foreseen() {
    const uncounted = byId("uncounted");
    const it = { pad: view().pad, left: uncounted?.value.split(" ") ?? [], heap: uncounted?.dataset.heap };
    for (const { then, fields } of taps.standing()) {
      if (then === "count" && it.pad !== "count") {
        it.left = all("#hands [data-verb=shows]").map(({ dataset }) => dataset.who);
        it.heap = fields.who;
      }
      if (then === "next hand") it.heap = undefined;
      it.left = it.left.filter((who) => !then || who !== fields.who);
      it.pad = then === "next hand" ? (it.left.length ? "count" : "scores") : (then ?? it.pad);
    }
    if (it.pad !== "count") Object.assign(it, { left: [], heap: undefined });
    return it;
  }

  function pad() {
    if (draft.pad || dealt) return draft.pad || view().pad;
    const { pad } = foreseen();
    if (pad !== "keys" || view().phase === "over") return pad;
    return isSlow() ? "other" : view().pad;
  }

  function hands() {
    const { left, heap } = foreseen();
    return all("#hands button").filter(({ dataset: { who, verb } }) => (verb === "shows" ? left.includes(who) : who === heap));
  }

  /** The hand being counted: the one chosen, else this phone's own, else the first. */
  function counted() {
    if (draft.verb) return draft;
    const toCount = hands().map(({ dataset }) => dataset);
    return toCount.find(({ who }) => who === table.dataset.me) ?? toCount[0] ?? {};
  }

  const terms = () => [...(draft.cards ?? []).map(([, worth]) => worth), ...(draft.digits ? [Number(draft.digits)] : [])];
  const total = () => terms().reduce((sum, term) => sum + term, 0);

  /** A tap just after another phone's may be the same move. If it is not, it simply follows it. */
  const lateness = () => (Date.now() < before.until ? { seen: before.seq, despite: view().seq } : { seen: view().seq });

  function send(fields, label, how = {}) {
    const since = (pad() !== "catchup" && draft.since) || lateness();
    const given = Object.entries({ do: "say", ...since, ...fields }).filter(([, value]) => value !== undefined);
    afresh();
    taps.add(Object.fromEntries(given), label, how);
  }

  function undo(key) {
    const waiting = taps.standing().at(-1);
    if (waiting) {
      send({ do: "undo", of: waiting.fields.id }, "Undo");
      if (waiting.from === "deal") draft.pad = "deal";
    } else {
      const justUndone = Date.now() < before.until && before.undo === document.querySelector("[data-do=redo]")?.dataset.target;
      send({ do: "undo", target: (justUndone && before.undo) || key.target }, "Undo");
    }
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
    const how = form.verb ? { then: "keys", from: pad() } : {};
    send({ text: said(card), who: draft.who }, said(nameOf(draft.rank, draft.suit)), how);
  }

  function choose(key) {
    if (key.rank) {
      draft = { ...draft, suit: draft.suit || undefined, named: undefined, since: draft.since ?? lateness() };
      draft.pad = pad(); // it must not change under the thumb
    }
    for (const part of PARTS.filter((name) => name in key)) {
      draft[part] = part === "final" && draft.final ? undefined : key[part];
    }
    sendCardIfWhole();
  }

  function count(key) {
    const { who, verb, label } = counted();
    draft = { ...draft, who, verb, label, cards: draft.cards ?? [], digits: draft.digits ?? "", since: draft.since ?? lateness() };
    if (key.add) draft.cards.push([key.add, Number(key.worth)]);
    else if (key.digit) draft.digits = (draft.digits + key.digit).slice(0, 6);
    else if ("erase" in key && draft.digits) draft.digits = draft.digits.slice(0, -1);
    else if ("erase" in key) draft.cards.pop();
    else if (terms().length) {
      const hand = draft.digits ? `${total()} points` : draft.cards.map(([rank]) => (rank === "A" ? "ace" : rank)).join(" ");
      send({ text: `${verb} ${hand}`, who }, `${label} ${total()}`, { then: verb === "shows" ? "next hand" : "scores" });
    }
  }

  async function hint() {
    const reply = await fetch(`${base}/hint`).catch(() => null);
    taps.tell(reply?.ok ? await reply.text() : "No hint just now.");
  }

  function press(button) {
    const key = button.dataset;
    const label = button.getAttribute("aria-label") ?? button.textContent.trim();
    const how = { then: key.then, notice: button.closest(".notice")?.firstElementChild.textContent };
    if (key.held) taps.resolve(key.held === "send");
    else if (key.got) tipsSeen.set([...tipsSeen.get(), key.got]);
    else if ("hint" in key) hint();
    else if (key.do === "undo") undo(key);
    else if (key.do) send({ do: key.do, target: key.target, text: key.say, who: key.who }, label, how);
    else if (key.say) {
      const who = key.who ?? (key.say.includes(":") ? undefined : dealt ? table.dataset.me : draft.who);
      send({ text: [key.say, key.say === "goes out" && draft.final].filter(Boolean).join(" "), who }, label, how);
      if (key.then === "deal") draft.pad = "deal";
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
    const toCount = hands();
    const usual = shown === "deal" || (shown === "other" && !isSlow()) ? view().who : undefined;
    const mark = (selector, holds) => all(selector).forEach((key) => key.setAttribute("aria-pressed", holds(key.dataset)));
    table.dataset.pad = draft.naming ? "name" : shown;
    table.dataset.phase = toCount.length ? "counting" : view().phase;
    for (const chip of all("#hands button")) chip.hidden = !toCount.includes(chip);
    mark("[data-tab]", (key) => key.open === shown);
    mark("#pads .chips:not(#hands) [data-who]", (key) => key.who === (draft.who ?? usual));
    mark("#hands button", (key) => key.who === hand.who && key.verb === hand.verb);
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
    for (const key of all("#view .notice button")) {
      key.disabled = taps.standing().some((tap) => tap.notice === key.closest(".notice").firstElementChild.textContent);
    }
    const key = document.querySelector("[data-do=undo]");
    if (key) {
      const [words, tap] = [key.querySelector("small"), taps.standing().at(-1)];
      const undoing = waiting.some(({ fields }) => fields.do === "undo" && fields.target);
      key.disabled = !tap && (undoing || !key.dataset.target); // only the server knows what comes before it
      words.textContent = tap?.label ?? words.dataset.words;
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
    const waiting = taps.waiting().length;
    press(button);
    button.classList.toggle("sent", taps.waiting().length > waiting);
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

  function shown() {
    const was = now;
    now = { seq: view().seq, undo: document.querySelector("[data-do=undo]")?.dataset.target };
    if (was.seq && was.seq !== now.seq) {
      if (dealt) taps.tell(""); // a hint is about one moment
      else before = { ...was, until: taps.isOwn(now.seq) ? 0 : Date.now() + GLANCE };
    }
    paint();
    keepPadsFresh();
  }

  table.addEventListener("queued", paint);
  table.addEventListener("shown", shown);
  shown();
})();
