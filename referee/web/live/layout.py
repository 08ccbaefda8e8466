"""A template that is rendered once, and then only has its changing values put in.

Such a template shows a value with `{{ now("name") }}`, or with `{{ now("name", macro) }}` if the value is a
macro's arguments. `now` must stand in the template's own text, and not inside a macro or a `set` block.
"""

from collections.abc import Callable, Hashable, Mapping
from html import escape
from itertools import compress, count, repeat
from operator import itemgetter, ne
from typing import Any

from jinja2 import Template
from markupsafe import Markup

Values = dict[Hashable, Any]
Macro = Callable[..., Markup]

_SAFE = (int, Markup)  # need no escaping


def now_from(values: Mapping[Hashable, Any]) -> Callable[..., object]:
    """The `now` with which such a template renders in the usual way."""
    return lambda name, macro=None: macro(*values[name]) if macro else values[name]


class Layout:
    """`pieces` has the template's fixed text at the even places, and its values as HTML in between."""

    __slots__ = ("_gaps", "_shown", "_values_in_order", "changed", "pieces", "version")

    def __init__(self, template: Template, **variables: object) -> None:
        texts: list[list[str]] = [[]]
        names: list[Hashable] = []
        macros: list[Macro | None] = []

        def now(name: Hashable, macro: Macro | None = None) -> str:
            texts.append([])
            names.append(name)
            macros.append(macro)
            return ""

        for text in template.generate(variables, now=now):
            texts[-1].append(text)
        self.pieces = dict.fromkeys(range(2 * len(texts) - 1), "")
        self.pieces.update(zip(count(0, 2), map("".join, texts)))
        self.changed: dict[int, str] = {}  # the pieces that the last `fill` changed
        self.version = 0  # counts the fills
        self._gaps, self._values_in_order = macros, itemgetter(*names)
        self._shown: Any = repeat(None)

    def fill(self, values: Values) -> None:
        """Only the values that differ from last time are rendered. None is no value."""
        new = self._values_in_order(values)
        differing = compress(zip(count(1, 2), self._gaps, new), map(ne, new, self._shown))
        self.changed = {
            place: str(macro(*it)) if macro else str(it) if type(it) in _SAFE else escape(str(it))
            for place, macro, it in differing
        }
        self.pieces.update(self.changed)
        self._shown, self.version = new, self.version + 1

    @property
    def html(self) -> str:
        return "".join(self.pieces.values())
