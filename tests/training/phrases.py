"""What is said in the adapter's training: moves, the grammar's other phrases, and talk of any kind.

No name, deal or remark is taken from the benchmark. The moves are said in the same ways as there.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from faker.providers.person import en_GB, en_US

from referee.hearing.patterns import Group, Reference, read_pattern
from referee.hearing.vocabulary import ENGLISH, patterns_in, word_list
from tests.bench.hearing_script import SETS, Set, script

WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base; its example sentences serve as talk
FAMILY = ("Mum", "Mom", "Mummy", "Daddy", "Grandma", "Nana", "Auntie", "Papa", "Gran", "Uncle")
VARIANTS = ("classic", "uno", "draw-one", "mau-mau", "uno", "switch")
RANKS = "ace two three four five six seven eight nine ten jack queen king zero one"
REPLIES = "yes, no, yeah, nope, yep, undo, correct, never mind, the first one, the second one"
MOST_WORDS = 11


def phrases(rng: Random) -> Iterator[str]:
    grammar = _from_grammar(rng, "common"), _from_grammar(rng, "breath")
    sources = _moves(rng), *grammar, _short_answers(rng), _talk(rng), _short_talk(rng)
    while True:
        yield next(rng.choices(sources, weights=(35, 13, 16, 8, 18, 10))[0])


@cache
def _names() -> list[str]:
    taken = {name for chosen in SETS.values() for name in chosen.names}
    return sorted({*en_GB.Provider.first_names, *en_US.Provider.first_names} - taken) + [*FAMILY] * 6


def _moves(rng: Random) -> Iterator[str]:
    """A third of the moves of each played round, picked at random."""
    for seed in count(rng.randrange(1000, 10**9)):
        names = tuple(rng.sample(sorted(set(rng.sample(_names(), 8))), 4))
        lines = list(script(Set(("",), names, ((seed, rng.choice(VARIANTS)),), [""])))
        for line in rng.sample(lines, len(lines) // 3):
            yield from line.breaths if line.kind != "remark" else ()


def _short_answers(rng: Random) -> Iterator[str]:
    """A word or two has no context to help, so it needs practice of its own."""
    while True:
        kinds = (
            rng.choice(RANKS.split()),
            str(rng.randint(1, 99)),
            rng.choice(REPLIES.split(", ")),
            rng.choice(_names()),
        )
        yield rng.choices(kinds, weights=(11, 4, 3, 2))[0] + rng.choice("...!?")


def _from_grammar(rng: Random, start: str) -> Iterator[str]:
    words = word_list(ENGLISH)
    games = (
        [("eights", "pack")] * 6
        + [("eights", "uno")] * 4
        + [tuple(it for it in words if it.startswith("sheet"))]
    )
    grammars = []
    for sections in games:
        rules: dict[str, list[Group]] = {}
        for rule, _, pattern in (it for name in ("any-game", *sections) for it in patterns_in(words[name])):
            rules.setdefault(rule, []).append(read_pattern(pattern.replace("'", "_")))
        grammars.append(rules)
    while True:
        said = list(_expanded(Reference(start), rng.choice(grammars), rng))
        if 0 < len(said) <= MOST_WORDS and not re.search(r"[#\d]", text := " ".join(said)):
            yield text.replace("_", "'") + rng.choice("...!")


def _expanded(part: str | Reference | Group, rules: dict[str, list[Group]], rng: Random) -> Iterator[str]:
    """A `#` stands for anything that should not be said, such as a recogniser's slip."""
    match part:
        case str():
            yield part
        case Reference(rule="name" | "name_s"):
            yield rng.choice(_names()) + "'s" * (part.rule == "name_s")
        case Reference() if "slip" in part.rule or part.rule not in rules:
            yield "#"
        case Reference(rule="rank" | "ranks" | "suit"):
            yield from _expanded(Group(rng.choice(rules[part.rule]).choices[:1]), rules, rng)
        case Reference():
            yield from _expanded(rng.choice(rules[part.rule]), rules, rng)
        case Group() if not part.optional or rng.random() < (0.1 if part.repeats else 0.35):
            for piece in rng.choice(part.choices):
                yield from _expanded(piece, rules, rng)


@cache
def _examples() -> list[str]:
    text = " ".join(path.read_text() for path in sorted(WORDNET.glob("data.*")))
    return [it for it in re.findall(r'"([A-Za-z\' ]+[?!]?)"', text) if 0 < len(it.split()) <= 7]


def _short_talk(rng: Random) -> Iterator[str]:
    """A short word or two, so that not every short sound is taken for a move."""
    while True:
        if len(text := " ".join(rng.choice(_examples()).split()[-rng.choice((1, 1, 2)) :])) <= 9:
            yield text.rstrip("?!") + rng.choice(".!!?")


def _talk(rng: Random) -> Iterator[str]:
    """Half of it has a word of the game in it."""
    examples = _examples()
    of_game = re.compile(
        r"\b(pass|draw|drew|pick|play|card|club|heart|spade|diamond|king|queen|jack|ace|red|blue|green|yellow"
        r"|skip|last|won|point|deal|turn|one|two|three|four|five|six|seven|eight|nine|ten|out|go)s?\b"
    )
    lookalikes = [it for it in examples if of_game.search(it)]
    while True:
        words = rng.choice(rng.choice([examples, lookalikes])).split()
        if words[0].lower() in ("he", "she") and rng.random() < 0.5:
            words[0] = rng.choice(_names())
        yield " ".join(words)
