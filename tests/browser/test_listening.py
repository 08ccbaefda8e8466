"""Hands-free play: a recording is the microphone, and the real model listens."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone
from tests.hearing.support import needs

needs("onnx", "onnxruntime", "huggingface_hub", "piper")

import numpy as np  # noqa: E402

from tests.browser.microphone import HEADER, ROUND, hearing, record, warm_up  # noqa: E402
from tests.hearing.voices import RATE, spoken  # noqa: E402
from tests.servers import ROOT  # noqa: E402

HISS = 0.1  # seconds of a last “s” that may be lost under the talk
A_WHOLE_ROUND = 60_000  # ms
LONG_BUFFERS = "--audio-buffer-size=8192"  # on a busy machine, Chromium drops sound from short ones
# Headless Chromium has no voice, so this keeps what it is asked to say.
KEEP_SPEECH = """
window.said = [];
localStorage.setItem("referee speaks", "true");
speechSynthesis.speak = (words) => setTimeout(() => (said.push(words.text), words.onend()));
"""


def test_a_round_from_the_deal_to_the_score_with_no_tap(browser, own_server, new_phone, tmp_path):
    record(tmp_path / "round.wav", [words for words, _ in ROUND], pause=2.5)
    join = own_server.table(HEADER)
    warm_up(own_server, join)
    other = new_phone(join, "Cleo", at=own_server, color_scheme="dark")
    with hearing(browser.browser_type, tmp_path / "round.wav", LONG_BUFFERS) as with_microphone:
        phone = Phone(with_microphone, own_server.port, ignore_https_errors=True)
        phone.context.add_init_script(KEEP_SPEECH)
        phone.belongs_to("Ann")
        phone.open(join)
        cookies = {it["name"]: it["value"] for it in phone.context.cookies()}
        phone.tap("Listen")
        phone.sees("warn you once")
        phone.shoot("listen-warning")
        phone.follow("Continue")
        expect(phone.key("Listening")).to_be_visible()
        assert phone.page.url == phone.origin.replace("http:", "https:") + join
        other.sees("This table is being listened to.")
        expect(phone.page.locator(".moves a[data-heard*='king of hearts']")).to_be_attached(
            timeout=A_WHOLE_ROUND
        )
        phone.shoot("listen-playing")
        other.shoot("listen-other")
        expect(other.page.locator("#view[data-phase=between]")).to_be_attached(timeout=A_WHOLE_ROUND)
        assert own_server.log(join) == "\n".join(lines for _, lines in ROUND if lines).splitlines()
        phone.until(lambda: any("Ann has 40 points." in words for words in phone.page.evaluate("said")))
        phone.shoot("listen-scored")
        assert {"It is Cleo's turn.", "The suit is spades."} <= set(phone.page.evaluate("said"))
        phone.tap("Listening")
        other.does_not_see("This table is being listened to.")
        phone.open(join)  # back on plain HTTP, it is still the same phone
        assert {it["name"]: it["value"] for it in phone.context.cookies(phone.page.url)} == cookies
        assert not phone.errors


def test_the_typed_box_understands_table_talk_and_asks(new_phone, server, dealt):
    phone, other = new_phone(dealt, "Ann"), new_phone(dealt, "Ben", color_scheme="dark")
    for each in (phone, other):
        each.field("Type or dictate a move").focus()
        expect(each.page.locator("#listening")).to_be_attached()
        each.page.wait_for_function("() => typeof voice === 'object'")
    phone.say("whose turn is it?")
    phone.sees("It is Ann's turn.", "#listening")
    phone.say("queen of hartz")
    phone.sees("Did you mean")
    phone.sees("hartz", "#note")
    phone.shoot("listen-nearest")
    phone.tap("Ann played the queen of hearts")
    phone.sees_turn("Ben")
    phone.say("uh, four of spades")
    other.sees("Did Ben play?")
    other.shoot("listen-question")
    other.tap("Yes")
    phone.sees_turn("Grandma")
    phone.does_not_see("Did Ben play?")
    assert server.log(dealt)[1:] == ["Ann: QH", "Ben: plays an unseen card", "Cleo: 4S"]


@pytest.mark.parametrize(("talk", "pause"), [(-60, 0.5), (-15, 0.7)])
def test_the_page_finds_each_utterance_among_talk(browser, talk, pause):
    """`talk` is in dB against the players, and `pause` is the seconds between their moves."""
    moves = [spoken(words) for words, lines in ROUND if lines and "\n" not in lines]  # one breath each
    moves = [it[np.flatnonzero(np.abs(it) > 0.07)[0] : np.flatnonzero(np.abs(it) > 0.07)[-1]] for it in moves]
    parts = [np.zeros(3 * RATE), *(part for it in moves for part in (it, np.zeros(int(pause * RATE))))]
    ends = np.cumsum([len(part) for part in parts]) / RATE
    sound, remark = np.concatenate([*parts, np.zeros(RATE)]), spoken(ROUND[2][0])
    sound += (
        sum(np.resize(np.roll(remark, n * len(remark) // 3), len(sound)) for n in range(3))
        * 10 ** (talk / 20)
        / 3**0.5
    )
    with browser.new_page() as page:
        page.add_script_tag(path=ROOT / "static/listening/utterances.js")
        found = page.evaluate(
            """(json) => {
                const [sound, found] = [Float32Array.from(JSON.parse(json)), []];
                let at = 0;
                const finder = new Utterances((frames, age) => {
                    const start = at - age - 20 * Utterances.BEFORE;
                    found.push([start, start + 20 * frames.length]);
                });
                for (let n = 0; n < sound.length; n += 320, at += 20) finder.add(sound.subarray(n, n + 320));
                return found.map((span) => span.map((ms) => ms / 1000));
            }""",
            str(sound.round(5).tolist()),
        )
    for start, end in zip(ends[:-1:2], ends[1::2], strict=True):
        assert any(
            start - pause < first <= start and end - HISS <= last < end + pause for first, last in found
        )
