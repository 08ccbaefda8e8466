"""Every phrase in a template is marked for translation, and caches keep languages apart."""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from html.parser import HTMLParser

import pytest
from jinja2 import nodes

from referee.web import rendering
from referee.web.request import languages
from referee.wording import language
from tests.web.support import DEALT, Page

# The name, and bits of markup that stand outside a tag in macros.
NOT_WORDS = re.compile(r"""Referee|/replay/|\?if=|data-label=|class="[^"]*"|[\w-]+=["'][\s0]*["']""")
SPOKEN_ATTRIBUTES = {"aria-label", "placeholder", "alt", "title", "data-label"}


class Phrases(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found += [value for name, value in attributes if name in SPOKEN_ATTRIBUTES]

    def handle_data(self, data):
        self.found.append(data)


def test_no_template_has_unmarked_words(app):
    env, unmarked = app.jinja_env, []
    for name in env.list_templates():
        tree = env.parse(env.loader.get_source(env, name)[0])
        html = " ".join(node.data for node in tree.find_all(nodes.TemplateData))
        phrases = (NOT_WORDS.sub("", it) for it in Phrases(html).found)
        unmarked += [(name, phrase.strip()) for phrase in phrases if re.search("[A-Za-z]{2}", phrase)]
    assert unmarked == []


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"[{message}]"

    def pgettext(self, context, message):
        return f"[{message}]"


@pytest.fixture
def bracketed(monkeypatch):
    """A language whose every sentence is the English one in brackets."""
    catalogues = {"en": NullTranslations(), "it": Bracketed()}
    for module in (language, rendering):
        monkeypatch.setattr(module, "translations", catalogues.get)

    @contextmanager
    def asked_for():
        with monkeypatch.context() as patch:
            patch.setattr(languages, "_wanted", lambda: "it")
            yield

    return asked_for


@pytest.mark.parametrize("path", ["", "/pads", "/stream?view", "/house-rules", "/replay", "/rules"])
def test_a_page_is_never_served_from_another_languages_cache(ann, bracketed, path):
    ann.imports(DEALT)
    english = ann.get(path, buffered=True).text
    with bracketed():
        translated = ann.get(path, buffered=True).text
    assert "[" in translated.partition(">")[2]
    assert 'aria-label="seven of hearts"' not in translated
    assert without_ids(ann.get(path, buffered=True).text) == without_ids(english) != without_ids(translated)


def without_ids(html):
    return re.sub('name="form-id" value="[^"]*"', "", html)


def test_a_stream_keeps_the_language_of_its_request(ann, bracketed):
    ann.imports(DEALT)
    with bracketed():
        response = ann.stream("?view")
    with response:
        assert "[Round 1]" in next(response.response).decode()
        assert "[Round 1]" not in ann.tap("Ann: 7S").json["view"]
        assert "[Ben&#x27;s turn]" in next(response.response).decode()


def test_a_name_in_a_marked_sentence_stays_text(ann):
    ann.imports('Players: "<i>A</i>", Ben\nTarget: 5\nRound 1\n"<i>A</i>": collects 9 points')
    for path in ("/book", "/sheet"):
        page = Page(ann.get(path))
        assert "<i>A</i> won" in page.words and "i" not in dict(page.tags)


@pytest.mark.parametrize("path", ["", "/replay"])
def test_the_boards_headline_is_escaped_once(ann, path):
    ann.imports('Players: "<i>O\'&", Ben\nRound 1\nBen: deals 7H\nBen: 2H')
    page = Page(ann.get(path))
    assert "<i>O'&'s turn" in page.words and "&#" not in page.words
