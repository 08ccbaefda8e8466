"""What a move can change on the live page: the values that update.html shows with `now`."""

from jinja2 import Environment
from markupsafe import Markup

from referee.web.live.layout import Values
from referee.web.live.scores import statuses
from referee.web.live.view import LiveView


def changing_values(env: Environment, live: LiveView, base: str) -> Values:
    def render(template: str) -> Markup:
        return Markup(env.get_template(template).render(live=live, base=base, round=live.round))

    templates, is_over, undo, redo = live.pages.templates, live.phase == "over", live.undo, live.redo
    is_scored = live.round.phase == "scored"
    values: Values = {
        "seq": live.table.seq,
        "pad": live.pad,
        "who": live.turn or live.dealer or "",
        "shared": "yes" if live.several_phones_count else "",
        "spoken": live.spoken,
        "win": render("live/win.html") if is_over else "",
        "notices": render("live/notices.html") if live.may_have_notices else "",
        "rounds": "" if live.playing else render("live/round_grid.html"),
        "result": render(templates.round_result) if is_scored and templates.round_result else "",
        "keys": render("live/keys_over.html" if is_over else templates.keys) if live.may_have_keys else "",
        "undo": (undo and undo.command,),
        "undo words": undo.words if undo else "",
        "undo points": (*live.undone_points().items(),) if live.phase == "between" else (),
        "redo": render("live/redo.html") if redo else "",
        **statuses(live.pages, live.standing, live.round),
        **live.game_values(),
    }
    for place, line in enumerate(live.moves):
        values["move", place], values["words", place] = line.id, line.words
        values["foul", place] = "foul" if line.foul else ""
    return values
