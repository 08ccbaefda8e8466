"""A template that is rendered once, and then only has its changing values put in.

It shows a value with `{{ now("name") }}`, or with `{{ now("name", macro) }}` if the value is a macro's
arguments. `now` must stand in a block or in what that includes, and not in a macro or a `set`.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from html import escape
from itertools import compress, count, pairwise
from operator import itemgetter, ne
from typing import Any

from jinja2 import Template
from markupsafe import Markup

Values = dict[Hashable, Any]
Macro = Callable[..., str]  # or any function that gives HTML

_needs_escaping = re.compile("[&<>'\"]").search


def as_html(value: object) -> str:
    """As Jinja escapes a value, but quicker, since it makes no Markup."""
    text = str(value)
    return text if isinstance(value, (int, Markup)) or not _needs_escaping(text) else escape(text)


def now_from(values: Mapping[Hashable, Any]) -> Callable[..., object]:
    """The `now` with which such a template renders in the usual way."""
    return lambda name, macro=None: Markup(macro(*values[name])) if macro else values[name]


class Layout:
    """`pieces` has the template's fixed text at the even places, and its values as HTML in between."""

    __slots__ = ("_macros", "_shown", "_values_in_order", "changed", "pieces", "previous", "version")

    def __init__(self, template: Template, **variables: object) -> None:
        texts: list[str] = []
        gaps: list[tuple[int, Hashable, Macro | None]] = []

        def now(name: Hashable, macro: Macro | None = None) -> str:
            gaps.append((len(texts), name, macro))
            return ""

        context = template.new_context({**variables, "now": now})
        for block in template.blocks.values():
            texts.extend(block(context))  # it grows as the template goes, so `now` knows its place
        places, names, self._macros = zip(*gaps, strict=True)
        self.pieces = [""] * (2 * len(gaps) + 1)
        self.pieces[::2] = ["".join(texts[start:end]) for start, end in pairwise((0, *places, None))]
        self._values_in_order = itemgetter(*names)
        self._shown: list[object] = [None] * len(gaps)
        self.version = self.previous = 0  # of the last values, and of those before them
        self.changed: dict[int, str] = {}  # the pieces in which these two differ

    def fill(self, version: int, values: Values) -> None:
        """Render the values that differ from last time. None is no value."""
        new, shown, pieces, changed = self._values_in_order(values), self._shown, self.pieces, {}
        gaps = zip(count(), count(1, 2), self._macros, new)
        for gap, place, macro, value in compress(gaps, map(ne, new, shown)):
            pieces[place] = changed[place] = str(macro(*value)) if macro else as_html(value)
            shown[gap] = value
        self.changed, self.previous, self.version = changed, self.version, version
