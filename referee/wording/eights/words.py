"""Crazy Eights in words, as the shared pages ask for it."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from referee.core.moves import Move
from referee.core.round_log import Step
from referee.core.rulings import Ruling
from referee.games.eights.moves import Details, Draw, details_of
from referee.games.eights.play.round import Round
from referee.games.eights.rules.options import Options
from referee.games.eights.rules.rulebook import Rules
from referee.games.eights.rules.variants import variants
from referee.wording.eights import large_totals
from referee.wording.eights.moves import told
from referee.wording.eights.questions import changes_in_words
from referee.wording.eights.rulings import ruled
from referee.wording.eights.variants import variant_title
from referee.wording.game_words import GameWords, Names
from referee.wording.language import N_, _, ngettext

FIGURE_LABELS = {
    "biggest_round": N_("Biggest round"),
    "wilds_collected": N_("Eights and other wilds collected"),
    "wilds_caught": N_("Wilds caught in their own hand, where it was counted by itself"),
    "missed_calls": N_("Missed last cards"),
}


class EightsWords(GameWords):
    def title(self, variant: str) -> str:
        return variant_title(variants()[variant]) if variant in variants() else variant

    def move(self, step: Step, names: Names, rules: Rules) -> str:
        if not (step.id or step.details):  # it has not been judged
            return told(step.move, names, rules)
        details = details_of(step)
        return told(step.move, names, rules, details.drawn, details.doubled)

    def ruling(self, ruling: Ruling, names: Names) -> str:
        return ruled(ruling, names)

    def doubt(self, ruling: Ruling, names: Names) -> tuple[str, str, str]:
        if ruling.fault != "heap-after-hands":
            return super().doubt(ruling, names)
        name = names[ruling.player or 0]
        question = _(
            "Some hands have been counted already. Is this everything that {name} collects?", name=name
        )
        return question, _("No, count hand by hand"), _("Yes, replace those hands")

    def unlikely(self, round: Round, move: Move, names: Names) -> tuple[str, str, str] | None:
        question = large_totals.question(round, move, names)
        return (question, _("Count again"), _("It is right")) if question else None

    def goal(self, rules: Rules, target: int) -> str:
        if rules.by_levels:
            return _("down to level 0")
        if rules.counts_points:
            return super().goal(rules, target)
        return ngettext("to {n:,} round", "to {n:,} rounds", target)

    def figure_labels(self) -> Mapping[str, str]:
        return {figure: _(label) for figure, label in FIGURE_LABELS.items()}

    def rule_changes(self, old: Options, new: Options) -> list[str]:
        return changes_in_words(old, new)

    def joined(self, steps: Iterable[Step]) -> Iterator[Step]:
        """Three taps on Draw read “drew 3 cards”."""
        held: Step | None = None
        for step in steps:
            if (
                held
                and type(step.move) is type(held.move) is Draw
                and step.move.player == held.move.player
                and not (step.move.stands or held.move.stands)
                and not (step.rulings or held.rulings)
            ):
                held = replace(held, details=Details(details_of(held).drawn + details_of(step).drawn))
                continue
            if held:
                yield held
            held = step
        if held:
            yield held
