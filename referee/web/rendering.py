"""What every template can use."""

import re
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from datetime import UTC, datetime
from functools import lru_cache
from gettext import NullTranslations
from html import escape
from typing import Any
from unicodedata import bidirectional

import msgspec
from flask import Flask
from flask.templating import Environment
from flask_htmx import HTMX
from jinja2 import Environment as BaseEnvironment
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from referee.core import limits
from referee.core.moves import Move, Player
from referee.tables import commands
from referee.web.live.layout import as_html, now_from
from referee.web.live.scores import most_digits
from referee.web.player_marks import initials, player_class, short_names
from referee.web.request.submitting import new_form_id
from referee.wording import pages as words
from referee.wording.game_words import Names
from referee.wording.language import cached_by_language, language, listed, translations

htmx = HTMX()

WHO: Any = "$who"  # a blank in a key's command: the player chosen on the page, if any


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to copy, and every include copies it."""
        return {**self.globals, **d} if d else self.globals


class _Unindented(Extension):
    """A template's indentation is for its readers, and is not sent."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "extensions": ["jinja2.ext.i18n", _Unindented],
        "undefined": StrictUndefined,
        "cache_size": -1,  # keep every template
    }
    htmx.init_app(app)

    env: Any = app.jinja_env  # the extension adds its methods at run time
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_callables(
        gettext=lambda *args: _catalogue().gettext(*args),
        ngettext=lambda *args: _catalogue().ngettext(*args),
        pgettext=lambda *args: _catalogue().pgettext(*args),
        npgettext=lambda *args: _catalogue().npgettext(*args),
        newstyle=True,  # a sentence may hold markup, and its parts are escaped
    )
    env.filters.update(bdi=bdi, listed=listed_html, most_digits=most_digits)
    env.globals.update(
        _=_translated,
        gettext=_translated,
        as_object=_as_object,
        commands=commands,
        initials=initials,
        language=language,
        limits=limits,
        local_time=local_time,
        new_form_id=new_form_id,
        now_from=now_from,
        player_class=player_class,
        sends=sends,
        sends_or_disabled=_sends_or_disabled,
        short_names=short_names,
        WHO=WHO,
    )
    env.filters["fitted"] = cached_macro(env, "parts/players.html", "fitted")


def cached_macro(env: BaseEnvironment, template: str, name: str) -> Callable[..., Markup]:
    """For a macro of a few plain values, which looks the same every time in one language."""
    return cached_by_language(getattr(env.get_template(template).module, name))


def _catalogue() -> NullTranslations:
    return translations(language())


def _translated(sentence: str, **parts: object) -> Markup:
    """As Jinja's own `gettext`, but quicker. A sentence with no parts is worked out only once."""
    if not parts:
        return _without_parts(sentence)
    return Markup(_catalogue().gettext(sentence) % {name: as_html(part) for name, part in parts.items()})


@cached_by_language
def _without_parts(sentence: str) -> Markup:
    return Markup(_catalogue().gettext(sentence)) % {}


def as_json(what: commands.Command | Move) -> str:
    return msgspec.json.encode(commands.Announce(what) if isinstance(what, Move) else what).decode()


def sends(what: commands.Command | Move, attribute: str = "do") -> Markup:
    """The attribute that gives a key its command."""
    quoted = escape(as_json(what), quote=False).replace("'", "&#39;")
    return Markup(f"data-{attribute}='{quoted}'")


@lru_cache(maxsize=1024)
def _sends_or_disabled(what: commands.Command | None) -> Markup:
    return sends(what) if what else Markup("disabled")


def _as_object(*items: tuple[int, int]) -> Markup:
    """As the `tojson` filter, for `now`."""
    return htmlsafe_json_dumps(dict(items), sort_keys=True)


def bdi(name: str) -> Markup:
    """A name in HTML. One written right to left must not reorder the words around it."""
    return Markup("<bdi>{}</bdi>").format(name)


def listed_html(items: Iterable[str]) -> Markup:
    """As in “Ann, Ben and Cat”. Items that are not markup are escaped."""
    return Markup(listed(str(Markup.escape(item)) for item in items))


def isolated(names: Mapping[Player, str]) -> Names:
    """As `bdi`, for names in plain sentences."""
    return {player: _isolated(name) for player, name in names.items()}


@lru_cache(maxsize=4096)
def _isolated(name: str) -> str:
    return f"\u2068{name}\u2069" if any(bidirectional(c) in ("R", "AL") for c in name) else name


def local_time(at: int) -> Markup:
    """A time in ms, which pages.js rewrites in the phone's own zone and style."""
    when = datetime.fromtimestamp(at // 1000, UTC)
    return Markup('<time datetime="{}">{}</time>').format(when.isoformat(), words.utc_time(when))
