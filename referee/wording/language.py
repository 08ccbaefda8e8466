"""The reader's language: whole sentences through gettext, and lists and numbers through Babel.

    _("{name} left", name="Ann")
    ngettext("{name} drew {n} card", "{name} drew {n} cards", 3, name="Ann")

Write each sentence whole, with named parts. A sentence glued from pieces cannot be translated.
"""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache, lru_cache
from gettext import NullTranslations
from pathlib import Path
from string import Formatter
from typing import Any, Literal, TypeVar, TypeVarTuple

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("locale")

# Spanish “y” and “o” change before their own sound: “Ana e Isabel”, “7 u 8”.
_SPANISH_JOINS = {
    " y ": (" e ", re.compile(r"[ií]|h[ií](?![aeo])", re.IGNORECASE)),
    " o ": (" u ", re.compile(r"h?[oó]|8|11\b", re.IGNORECASE)),
}

_language: ContextVar[str] = ContextVar("language", default=ENGLISH)
language = _language.get  # a cache of anything put into words must have this in its key


def cached_by_language(make: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """For words or markup that depend only on the language and on a few plain values."""

    @lru_cache(maxsize=4096)
    def made(language: str, *arguments: *Arguments) -> T:
        return make(*arguments)

    return lambda *arguments: made(language(), *arguments)


class speaking:
    """`with speaking("de"):` sets the language. Every move does so, and `contextmanager` is slow."""

    __slots__ = ("_code", "_token")

    def __init__(self, code: str) -> None:
        self._code = code

    def __enter__(self) -> None:
        self._token = _language.set(self._code)

    def __exit__(self, *_: object) -> None:
        _language.reset(self._token)


@cache
def languages() -> dict[str, str]:
    """Each language that has a catalogue, with its own name for itself."""
    codes = [ENGLISH, *sorted(path.parts[-3] for path in CATALOGUES.glob("*/LC_MESSAGES/messages.mo"))]
    return {code: (locale(code).get_language_name() or code).title() for code in codes}


@cache
def translations(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    from babel.support import Translations  # slow to import

    return Translations.load(CATALOGUES, [code])


@cache
def locale(code: str) -> Locale:
    return Locale.parse("en_GB" if code == ENGLISH else code)


def _(sentence: str, /, **parts: object) -> str:
    return _filled(translations(language()).gettext(sentence), parts)


def pgettext(context: str, sentence: str, /, **parts: object) -> str:
    """For words that are translated differently in different places."""
    return _filled(translations(language()).pgettext(context, sentence), parts)


def ngettext(one: str, several: str, n: int, /, **parts: object) -> str:
    """The number is the part called `n`."""
    return _filled(translations(language()).ngettext(one, several, n), {"n": n, **parts})


def N_(sentence: str) -> str:
    """Marks a sentence in a table for translation. Pass it to `_` when it is used."""
    return sentence


def listed(items: Iterable[str]) -> str:
    """As in “Ann, Ben and Cat”."""
    return _joined(list(items), "standard")


def either(items: Iterable[str]) -> str:
    """As in “a heart, a seven or an eight”."""
    return _joined(list(items), "or")


def _joined(items: list[str], style: Literal["standard", "or"]) -> str:
    if len(items) == 1:
        return items[0]
    text = format_list(items, style, locale=locale(language()))
    if language() == "es" and items:
        before = text.removesuffix(last := items[-1])
        for usual, (changed, sound) in _SPANISH_JOINS.items():
            if before.endswith(usual) and sound.match(last):
                return before.removesuffix(usual) + changed + last
    return text


def number(n: int) -> str:
    """With the language's thousands separator. In a sentence, `{n:,}` does the same."""
    return str(n) if abs(n) < 1000 else format_decimal(n, locale=locale(language()))


class _LocalNumbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        return number(value) if format_spec == "," else super().format_field(value, format_spec)


def _filled(sentence: str, parts: dict[str, object]) -> str:
    if language() == ENGLISH:  # Python's own separator is the English one, and much quicker
        return sentence.format_map(parts)
    return _LocalNumbers().vformat(sentence, (), parts)
