// A score sheet's keys: one question at a time, in its player's colour. See entering.js for what is asked.
"use strict";

(() => {
  const { WHO, isWho, playersOf, awaited, rest, isLast, decided, sum } = entering;
  const MOST_DIGITS = 7;
  const saved = kept(`number ${table.dataset.id}`, {});
  let draft = saved.get(); // the number that is being tapped in, and whose it is

  const sheet = () => byId("sheet");
  const part = (selector) => sheet().querySelector(selector);
  const words = (name, parts) => fill(JSON.parse(sheet().dataset.words)[name], parts);
  const chipOf = (player) => part(`[data-player="${player}"]`);
  const nameOf = (player) => chipOf(player)?.dataset.name ?? "";
  const shownAs = (n) => String(n).replace("-", "−");
  const cardKey = (rank) => part(`[data-rank="${rank}"]`);
  const boxKey = (box) => part(`[data-box="${box}"]`);
  const write = (element, text) => element.textContent === text || (element.textContent = text);

  function startAfresh(round) {
    const wasBegun = draft.digits || draft.cards?.length;
    draft = { round };
    if (wasBegun) setTimeout(taps.tell, 0, say("roundChanged"));
  }

  /** The question on show: the one that was tapped or begun, else this phone's own, else the first. */
  function question() {
    const round = entering.round();
    if (!round?.asks.length) return undefined;
    const { asks, number } = round;
    if (draft.round !== `${view().match} ${number}`) startAfresh(`${view().match} ${number}`);
    const open = asks.filter((ask) => awaited(ask, asks).length);
    // Who went out can be told together with their number, unless it decides whose numbers are needed.
    const due = open.find((ask) => !isWho(ask) || asks.at(-1).spares) ?? open[0] ?? asks.at(-1);
    const ask = asks.find(({ kind }) => kind === draft.kind) ?? due;
    const [players, left] = [playersOf(ask, asks), awaited(ask, asks)];
    const own = view().shared && !ask.inTurn && left.find((player) => String(player) === keys.me);
    const player = players.includes(draft.player) ? draft.player : own || (left[0] ?? players.at(-1));
    const also = !isWho(ask) && !ask.spares && asks.find(isWho);
    return { round, ask, player, also, filled: decided(ask, player) };
  }

  function keysFor({ ask }) {
    if (draft.objection) return "objection";
    if (isWho(ask)) return "who";
    if (ask.kind === "box") return draft.box ? "values" : "boxes";
    if (ask.spares) return draft.byTotal ? "digits" : "cards";
    return part(`[data-keys="tricks"] [data-number="${ask.most}"]`) ? "tricks" : "digits";
  }

  function typed({ filled }) {
    if (draft.cards?.length) return sum(draft.cards.map((rank) => Number(cardKey(rank).dataset.worth)));
    if (draft.digits) return (draft.minus ? -1 : 1) * Number(draft.digits) || 0;
    return draft.minus ? undefined : filled;
  }

  /** From the first key on, the question stays put, whatever other phones enter. */
  function begin({ ask, player }, changes) {
    const known = Object.values(ask.entered).map(({ id }) => id);
    draft = { began: { seen: view().seq, known }, ...draft, kind: ask.kind, player, ...changes };
  }

  /** Queueing a move may end the round at once, and the number must not then count as left behind. */
  function enter(...move) {
    Object.assign(draft, { digits: "", cards: [] });
    entering.enter(...move, draft.began);
  }

  function send({ round, ask }, player, value, more = {}) {
    const cards = more.cards?.length ? more.cards : undefined;
    const number = cards ? {} : { [ask.kind === "bid" || ask.kind === "tricks" ? "tricks" : "points"]: value };
    if (ask.entered[player]?.value === value && !Object.values(more).some(Boolean) && awaited(ask, round.asks).length) return;
    const label = words("entry", { name: nameOf(player), value: shownAs(value) });
    enter(round, ask, player, { player, ...number, ...more, cards }, { value, box: more.box, cards }, label);
  }

  function sendWho({ round }, ask, player) {
    const label = words("entry", { name: nameOf(player), value: words(ask.kind) });
    enter(round, ask, WHO, { player, rummy: draft.doubles || undefined }, { value: player, doubles: draft.doubles }, label);
  }

  /** What is off about a number, going by the bounds and the total that the server gave. */
  function objectionTo({ ask, player }, value) {
    const { least, most, total } = ask;
    if (value < least || value > most) return { text: words("outOfRange", { least: shownAs(least), most, value: shownAs(value) }) };
    if (value === ask.forbidden?.[player]) return { text: words("forbidden", { value }) };
    const over = total === undefined || !isLast(ask, player) ? 0 : value - rest(ask, player);
    if (!over) return undefined;
    const numbers = ask.players.map((it) => [it, it === player ? value : ask.entered[it].value]);
    const repairs = numbers.map(([it, wrong]) => ({ player: it, wrong, right: wrong - over })).filter(({ right }) => right >= least && right <= most);
    return { text: words(over > 0 ? "tooMany" : "tooFew", { found: total + over, off: Math.abs(over), total }), repairs };
  }

  function submit(asked, value, more = {}) {
    const objection = !more.stands && objectionTo(asked, value);
    if (objection) return begin(asked, { objection: { ...objection, value } });
    const { also, box, cards } = draft;
    if (also) sendWho(asked, asked.also, asked.player);
    send(asked, asked.player, value, { box, cards: cards?.length ? cards : undefined, ...more });
    draft = {};
  }

  const restAreZero = ({ ask, round, player, filled }) => filled === 0 && !draft.digits && awaited(ask, round.asks).some((it) => it !== player);

  const presses = {
    player(asked, player) {
      const { asks } = asked.round;
      const isOut = asks.at(-1).spares && !isWho(asked.ask) && !playersOf(asked.ask, asks).includes(Number(player));
      const ask = isOut ? asks.find(isWho) : isWho(asked.ask) && !asks.at(-1).spares ? asks.at(-1) : asked.ask;
      draft = { round: draft.round };
      begin({ ask, player: Number(player) });
    },
    digit: (asked, digit) => begin(asked, { digits: String(Number(`${draft.digits ?? ""}${digit}`.slice(0, MOST_DIGITS))) }),
    minus: (asked) => begin(asked, { minus: !draft.minus }),
    erase: (asked) => begin(asked, { digits: draft.digits?.slice(0, -1), cards: draft.cards?.slice(0, -1), minus: draft.digits && draft.minus }),
    rank: (asked, rank) => begin(asked, { cards: [...(draft.cards ?? []), rank] }),
    byTotal: (asked) => begin(asked, { byTotal: true, cards: [] }),
    byCards: (asked) => begin(asked, { byTotal: false, digits: "" }),
    doubles: (asked) => begin(asked, { doubles: !draft.doubles }),
    box: (asked, box) => begin(asked, { box }),
    back: (asked) => begin(asked, { objection: undefined, box: undefined, also: false }),
    number: (asked, n) => submit(asked, Number(n)),
    blind: (asked) => submit(asked, 0, { blind: true }),
    stands: (asked) => submit(asked, draft.objection.value, { stands: true }),
    also(asked) {
      draft.also = true;
      submit(asked, typed(asked));
    },
    enter(asked) {
      if (!restAreZero(asked)) return submit(asked, typed(asked));
      for (const player of awaited(asked.ask, asked.round.asks)) send(asked, player, 0);
      draft = {};
    },
    pick(asked, player) {
      sendWho(asked, asked.ask, Number(player));
      draft = {};
    },
    repair(asked, place) {
      const { player, right } = draft.objection.repairs[place];
      if (player !== asked.player) send(asked, player, right);
      submit(asked, player === asked.player ? right : draft.objection.value);
    },
    further({ player }, points) {
      const move = { kind: "adjust", player, points: Number(points) };
      taps.add({ do: "announce", move }, words("entry", { name: nameOf(player), value: `+${points}` }), {});
    },
  };

  keys.game.press = (key) => {
    const name = Object.keys(key).find((it) => it in presses);
    const asked = name && question();
    if (asked) presses[name](asked, key[name]);
  };

  /** A number that Undo or “Count again” took back is shown again, to be put right. */
  keys.game.undone = keys.game.dropped = ({ entry }) => {
    if (!entry || entry.slot === WHO || entry.box) return;
    const { round, kind, slot: player, value, cards } = entry;
    const number = cards ? { cards } : { digits: String(Math.abs(value)), minus: value < 0, byTotal: true };
    draft = { round: `${view().match} ${round}`, kind, player, ...(part('[data-keys="tricks"]') ? {} : number) };
  };

  function paintChips({ round: { asks }, ask, player }) {
    for (const chip of all("#sheet [data-player]")) {
      const own = Number(chip.dataset.player);
      const told = asks.map((it) => (isWho(it) ? (it.entered[WHO]?.value === own ? "★" : undefined) : it.entered[own]?.value));
      write(chip.querySelector("b"), told.filter((it) => it !== undefined).map(shownAs).join(" · "));
      chip.setAttribute("aria-pressed", own === player);
      chip.disabled = !asks.at(-1).players.includes(own) || (isWho(ask) && Boolean(asks.at(-1).spares));
    }
  }

  function paintEntry(asked) {
    const { ask, player, round } = asked;
    const [name, value] = [nameOf(player), draft.objection?.value ?? typed(asked)];
    const prompt = draft.box ? words("inBox", { name, box: boxKey(draft.box).firstChild.textContent }) : fill(JSON.parse(sheet().dataset.prompts)[ask.kind], { name });
    let aside = draft.cards?.map((rank) => cardKey(rank).firstChild.textContent).join(" ") ?? "";
    if (ask.total !== undefined) aside = words("left", { n: shownAs(rest(ask, player)), total: ask.total });
    if (ask.kind === "bid") aside = words("bidSoFar", { n: sum(Object.values(ask.entered).map((it) => it.value)), total: round.asks.at(-1).total });
    byId("entry").className = chipOf(player)?.classList[0] ?? "";
    write(part("h2"), prompt);
    write(part("#entry small"), aside);
    write(part("output"), value === undefined ? (draft.minus ? "−" : "") : shownAs(value));
  }

  function paintBoxes({ round, ask, player }) {
    const now = ask.entered[player];
    const card = { ...round.boxes[player], ...(now && { [now.box]: now.value }) };
    for (const key of all("[data-box]")) {
      write(key.querySelector("b"), String(card[key.dataset.box] ?? ""));
      key.disabled = key.dataset.box in (round.boxes[player] ?? {});
    }
    write(part("#upper b"), String(entering.upperSum(card)));
    for (const key of all("[data-further]")) key.disabled = !round.boxes[player]?.[key.dataset.needs];
    const values = draft.box ? boxKey(draft.box).dataset.values.split(" ") : [];
    for (const key of all('[data-keys="values"] [data-number]')) key.hidden = !values.includes(key.dataset.number);
    part('[data-keys="values"]').classList.toggle("few", values.length < 8);
  }

  function paintObjection() {
    const { text = "", repairs = [] } = draft.objection ?? {};
    const labels = repairs.map((it) => words("repair", { ...it, name: nameOf(it.player) }));
    write(part(".notice p"), text);
    if (byId("repairs").textContent === labels.join("")) return;
    const repairKeys = labels.map((textContent) => Object.assign(document.createElement("button"), { textContent }));
    repairKeys.forEach((key, place) => (key.dataset.repair = place));
    byId("repairs").replaceChildren(...repairKeys);
  }

  function paintKeys(asked) {
    const { ask, also, filled } = asked;
    const [shown, value] = [keysFor(asked), typed(asked)];
    const show = (name, when) => all(`#sheet [data-${name}]`).forEach((key) => (key.hidden = !when));
    sheet().dataset.shown = shown;
    for (const group of all("#sheet [data-keys]")) group.hidden = !group.dataset.keys.split(" ").includes(shown);
    for (const key of all('[data-keys="tricks"] button')) {
      key.hidden = Number(key.dataset.number) > ask.most || (key.dataset.only ?? ask.kind) !== ask.kind;
      key.classList.toggle("fits", Number(key.dataset.number) === filled);
    }
    part('[data-keys="tricks"]')?.classList.toggle("few", ask.most < 7);
    for (const key of all("[data-pick]")) key.hidden = !asked.round.asks.at(-1).players.includes(Number(key.dataset.pick));
    show("minus", ask.least < 0);
    show("erase", shown !== "tricks");
    show("by-total", shown === "cards");
    show("by-cards", ask.spares && draft.byTotal);
    show("blind", ask.kind === "bid");
    show("also", also);
    show("enter", shown !== "tricks" || filled !== undefined);
    part("[data-doubles]")?.setAttribute("aria-pressed", Boolean(draft.doubles));
    write(part("[data-also]"), also ? words(also.kind) : "");
    write(part("[data-enter]"), restAreZero(asked) ? words("restAreZero") : words("enter", { value: shownAs(value ?? "") }).trim());
    part("[data-enter]").disabled = part("[data-also]").disabled = value === undefined;
  }

  keys.game.paint = () => {
    if (!sheet()) return location.reload(); // a match of another game has begun, and needs its own scripts
    entering.releaseHeld();
    byId("held").hidden = !entering.holdsRounds();
    const asked = byId("pads").dataset.version === view().pads && question();
    sheet().hidden = !asked;
    saved.set(draft);
    if (!asked) return;
    paintChips(asked);
    paintEntry(asked);
    paintKeys(asked);
    paintObjection();
    if (asked.ask.kind === "box") paintBoxes(asked);
  };
})();
