"""A language's word list, made into the grammar of one table: its game, its deck and its players' names."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from referee.core.limits import tidy
from referee.core.match import Match
from referee.core.moves import Player
from referee.hearing.games import talk_of
from referee.hearing.grammar import PHRASE_SLOTS, Grammar, Tags
from referee.hearing.patterns import Group, read_pattern

ENGLISH = "en"
PUNCTUATION = ' .,;:!?"()-–—…/¡¿'
MOST_WORDS = 50  # in one breath
MOST_SPELLINGS = 60  # of one spoken name
NAME_FAVOUR, ALIKE_FAVOUR = 9.0, 7.0
_WORD = re.compile(f"[^{re.escape(PUNCTUATION)}]+")
_Rules = dict[str, list[tuple[str | None, Group]]]


class Vocabulary:
    def __init__(
        self,
        language: str,
        sections: Iterable[str],
        names: Iterable[tuple[Player, str]],
        typed: bool,
        without: frozenset[str],
    ) -> None:
        sections = list(sections)
        self._word_list = word_list(language)
        rules: _Rules = {}
        for section in sections:
            for rule, value, pattern in patterns_in(self._word_list[section]):
                if not (rule in (*PHRASE_SLOTS, "common") and value in without):
                    rules.setdefault(rule, []).append((value, read_pattern(pattern)))
        self.words = {
            word
            for section in sections
            for *_, pattern in patterns_in(self._word_list[section])
            for word in re.findall(r"\w+", re.sub("<[^>]*>|'", "", pattern))
        } | set(self._word_list["fillers"])
        self._favours: dict[str, float] = {}
        self._small_talk = set(self._word_list.get("small_talk", "").split() + self._word_list["fillers"])
        self._add_codes(rules)
        self._add_names(rules, dict(names), by_ear=not typed)
        self.grammar = Grammar(rules, self._word_list["fillers"])
        self.common = Grammar(rules, start="common")  # only the commonest ways of saying things

    def favour(self, word: str) -> float:
        """How much likelier a name is at this table than at any other, as a log-probability."""
        return self._favours.get(word, 0)

    def split(self, text: str) -> list[str]:
        """Words, in the case that they were typed in."""
        text = tidy(text)
        for pattern, replacement in self._word_list["rewrites"]:
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
        return _WORD.findall(unmarked(text))

    def parses(self, words: Sequence[str]) -> set[Tags]:
        """A word of one letter, such as “a”, is a card only if it makes no sense as a word."""
        if len(words) > MOST_WORDS:
            return set()
        spellings = [self._spellings(word, is_first=n == 0) for n, word in enumerate(words)]
        as_words = [{min(it).lower()} if self._is_letter_word(it) else it for it in spellings]
        return self._follow(as_words) or (self._follow(spellings) if as_words != spellings else set())

    def is_small_talk(self, words: Iterable[str]) -> bool:
        """Whether they can say nothing about a move. A player may be called Grandma."""
        return {word.lower() for word in words} <= self._small_talk - self._named

    def is_common(self, words: Iterable[str]) -> bool:
        paths = self.common.start
        for word in words:
            paths = self.common.after(paths, word)
        return bool(self.common.parses(paths))

    def _follow(self, spellings: Iterable[set[str]]) -> set[Tags]:
        paths = self.grammar.start
        for word in spellings:
            paths = self.grammar.after(paths, *word)
        return self.grammar.parses(paths)

    def _is_letter_word(self, spellings: set[str]) -> bool:
        return any(len(word) == 1 and word.islower() and word in self.words for word in spellings)

    def _spellings(self, word: str, is_first: bool) -> set[str]:
        """The list has its words in small letters and its card codes in capitals, as in “5s” and “5S”."""
        is_code = word.isupper() and word in self.words and not (is_first and len(word) == 1)
        return {word} if is_code and word.lower() not in self._named else {word.lower(), word.upper()}

    def _add_codes(self, rules: _Rules) -> None:
        """Where the list has letters for the suits: each card as one word, such as QH."""
        ranks = [(rank, rank) for rank, _ in rules.get("rank", []) if rank and rank.isdecimal()]
        for rank, first in [*ranks, *_letters(rules, "rank_letter")]:
            for suit, last in _letters(rules, "suit_letter"):
                rules.setdefault("code", []).append((rank + suit, read_pattern(first + last)))
                self.words.add(first + last)

    def _add_names(self, rules: _Rules, names: dict[Player, str], by_ear: bool) -> None:
        written = {player: " ".join(self.split(name)).lower() for player, name in names.items()}
        taken = self.words | set(written.values())
        rules["name"], rules["name_s"] = [], []
        self._named = {word for name in written.values() for word in name.split()}
        for player, name in written.items():
            short = {name, name.replace(" ", ""), *({name.partition(" ")[0]} - taken)} - {""}
            alike = {it for spelling in short for it in self._sounding_like(spelling, by_ear)}
            spellings = sorted(short | (alike - taken))
            for spelling in spellings:
                first = spelling.split()[0]
                if first not in self.words:
                    favour = NAME_FAVOUR if spelling in short else ALIKE_FAVOUR
                    self._favours |= dict.fromkeys((first, first + self._word_list["possessive"]), favour)
            for rule, ending in (("name", ""), ("name_s", self._word_list["possessive"])):
                rules[rule].append(
                    (str(player), Group(tuple(tuple((it + ending).split()) for it in spellings)))
                )
        self.words |= self._named

    def _sounding_like(self, name: str, by_ear: bool) -> list[str]:
        """Ways that a speech model might spell a name, the nearest first. Typed, it may be one step off."""
        found = [name]
        for spelling in found if by_ear else [name]:
            for pattern, *replacements in self._word_list["sounds_alike"]:
                for replacement in replacements:
                    other = re.sub(pattern, replacement, spelling, count=1)
                    if other and other not in found and len(found) < MOST_SPELLINGS:
                        found.append(other)
        return found


def _letters(rules: _Rules, rule: str) -> list[tuple[str, str]]:
    return [(str(value), str(choice[0])) for value, group in rules.get(rule, []) for choice in group.choices]


def vocabulary_for(match: Match, typed: bool, language: str = ENGLISH) -> Vocabulary:
    talk = talk_of(match)
    sections = ("any-game", *talk.sections(match, typed))
    without = frozenset() if typed else talk.out_of_place(match)
    return _vocabulary(language, sections, tuple(match.names.items()), typed, without)


_vocabulary = lru_cache(maxsize=6)(Vocabulary)  # each grows to several megabytes with use


@cache
def word_list(language: str) -> dict[str, Any]:
    paths = (files(__package__).joinpath("languages", f"{language}{part}.toml") for part in ("", "-sheets"))
    return tomllib.loads("\n".join(path.read_text("utf-8") for path in paths))


def patterns_in(section: dict[str, Any]) -> Iterator[tuple[str, str | None, str]]:
    """Each pattern with its rule and, if the rule is a table, its value."""
    for rule, body in section.items():
        for value, patterns in body.items() if isinstance(body, dict) else [(None, body)]:
            for pattern in [patterns] if isinstance(patterns, str) else patterns:
                yield rule, value, pattern


def unmarked(text: str) -> str:
    """Without accents or apostrophes, which typists and speech models often leave out."""
    marks = unicodedata.normalize("NFKD", text.replace("'", "").replace("’", ""))
    return "".join(letter for letter in marks if not unicodedata.combining(letter))
