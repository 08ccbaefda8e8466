"""What is said in the benchmark's rounds. The two sets share no voice, name, deal or remark.

The search was also checked with the held-out voices, names and remarks, on other deals.

The ways of saying a move are the same in both, and all are among the grammar's common phrases: this
measures the ear.
The remarks are model-written.
"""

from random import Random
from typing import NamedTuple

from referee.core.match import Match
from referee.games.eights.moves import Call, Deal, Draw, Pass, Play, Show
from referee.games.eights.rules.cards import RANK, RANK_WORDS, SUIT_WORDS
from referee.wording.eights.cards import card_name
from tests.matches import played


class Set(NamedTuple):
    voices: tuple[str, ...]
    names: tuple[str, ...]  # each round has the next four
    rounds: tuple[tuple[int, str], ...]  # a seed and a variant
    remarks: str


SETS = {
    "tuning": Set(
        (*("en_US-bryce-medium", "festival-ked", "en_US-bryce-medium*1.2", "festival-ked*1.25"),),
        (
            *("Ann", "Ben", "Cy", "Oma", "Peter", "Maya", "Dad", "Sophie"),
            *("Tom", "Rachel", "Omar", "Granny", "Kate", "Leo", "Julia", "Sam"),
        ),
        tuple(enumerate(("classic", "uno", "draw-one", "mau-mau", "uno", "switch") * 2, start=1)),
        """Pass the crisps. | I had the queen of hearts last time. | Does anybody have a heart? | Oh no!
        | Is there any more tea? | That's not fair. | Who shuffled these? | I hate spades. | Nice one.
        | It's five o'clock already. | Ben, sit up straight. | You always have an eight. | Come on.
        | I need a seven. | Hurry up. | We had two of those. | Thank you. | I'm out of biscuits. | Ha ha.
        | Draw the curtains, would you? | One more round after this. | Why is it always clubs? | Wow.
        | She's nine in March. | I can't see. | Take your time. | Not again. | The red one is mine.
        | Ann has a cold. | Good move. | What a hand. | Don't play a king. | Hang on. | I knew it.
        | Put the kettle on. | Four of us went. | Sorry about that. | Let me think. | Too bad. | Yeah.
        | Pass me the salt. | I wish I had the ace of spades. | Has anyone got a diamond? | Oh dear.
        | Whose phone is that? | You're cheating. | These cards are sticky. | Hearts are my favourite.
        | Well played. | We leave at ten. | Tom, stop peeking. | She kept that jack for ages. | Go on then.
        | All I've got is rubbish. | Any day now. | There were three of them. | Cheers. | No way!
        | The dog wants to go out. | Pick up your socks. | Last one to bed turns the lights off.
        | Not diamonds again. | Ouch. | He turns eight on Sunday. | I can't believe it. | Take a biscuit.
        | Typical. | I like the blue mug. | Maya has a new bike. | Lucky you. | What a mess.
        | Please don't change it to clubs. | Just a second. | I saw that coming. | Open a window.
        | Two sugars, please. | Excuse me. | Give me a minute. | Never mind. | Really?
        | The king was on the news. | I should have played the nine. | Is it raining? | That was mean.
        | My tennis club is shut. | You drew that nicely. | Six of one, half a dozen of the other.
        | Grandad won the raffle. | Mind the glass. | Who has the queen of clubs? | Brilliant.
        | I've got so many cards. | Bless you. | Where did the joker go? | We're out of milk.
        | Seven years ago, that was. | Keep your cards up. | That's the doorbell. | Oh, come off it.
        | If only I had a spade. | Is anybody hungry? | One of these days. | Very funny. | Good grief.
        | Shut the door. | Are you sure? | Oh, lovely. | Don't look. | What time is it? | I'm freezing.
        | Bad luck. | How annoying. | Who's that? | Not bad. | Dinner's ready. | Poor you. | Aha. | Oh well.
        | My back hurts. | It's a nice place. | Try the cake. | I read that one. | We ate already.
        | Sit down. | That's enough. | He plays the piano. | She takes the bus. | Put down that phone.
        | I passed my test. | You never know. | Lovely weather. | Kate has a new job. | Is that the time?
        | Sam picks up the kids. | Help yourself. | No thanks. | Good night. | I'm so tired. | Be quiet.
        | The sky's gone blue. | They're both asleep. | Ten out of ten. | That's a good point.
        | Who dealt this? | Where's the pen? | I could scream. | Nothing but clubs. | Unbelievable.
        | Five more minutes. | Leave him alone. | It's getting dark. | Stop it. | Careful. | Hello there.
        | I'll call you later. | Make some room. | What a surprise. | Absolutely. | Here's your coffee.
        | You've had two already. | She drew a horse. | That was wild. | Keep going. | I give up.
        | Pass the butter along. | I was holding the king of diamonds all along.
        | Who's got all the clubs? | Oh, for goodness' sake. | Is that your glass?
        | You did that on purpose. | Somebody's bent this one. | Spades never come up. | Clever.
        | The film starts at nine. | Maya, stop giggling. | Get on with it.
        | He saves his eights for the end. | Mine are all useless. | We haven't got all night.
        | Thanks a lot. | There are five left in the tin. | You're joking! | Shall we go out tomorrow?
        | Pick a film for later. | That was the last biscuit. | Hearts again, honestly. | Whoops.
        | She'll be seven next week. | I can't reach. | Take your elbows off the table. | Charming.
        | Her new car is green. | Peter has a sore throat. | Good for you. | What a shame.
        | You'd better not make it spades. | One moment. | I didn't expect that. | Turn the radio down.
        | Three slices, please. | Pardon? | Bear with me. | It doesn't matter. | Seriously?
        | The queen lived in that castle. | Is it cold in here? | I nearly played the four.
        | That was sneaky. | Book club is on Monday. | It ended in a draw. | Ten minutes, then bed.
        | Kate won a medal. | Watch the candle. | Has the jack of hearts gone yet? | Marvellous.
        | Look at all these cards. | Sleep well? | This pack has no jokers. | The fire's gone out.
        | Two weeks ago, I think. | No peeking. | That's the oven. | Oh, give over.
        | I could do with a diamond. | Who wants pudding? | One thing at a time. | How rude.
        | Goodness me. | Skip the adverts. | Nearly.""",
    ),
    "held-out": Set(
        ("en_US-ljspeech-medium", "en_GB-cori-high", "flite-slt", "flite-awb", "en_US-norman-medium"),
        ("Nina", "Harry", "Lucy", "Grandpa"),
        tuple(enumerate(("classic", "uno", "mau-mau", "switch", "classic") * 4, start=51)),
        """Has anybody fed the cat this evening? | I'll put the kettle on in a minute.
        | Something smells like it's burning. | Get your elbow out of the butter.
        | The dishwasher's making that funny noise again. | Did you finish your math homework?
        | We're nearly out of milk. | Somebody let the dog in, he's whining.
        | It's absolutely chucking it down outside. | Where did I leave my reading glasses?
        | Those cookies are for the bake sale. | The bins need to go out tonight.
        | Can you scoot your chair over a little? | My tea's gone stone cold.
        | Whose phone keeps buzzing? | The plumber's coming between eight and twelve.
        | Don't talk with your mouth full. | I think that was the doorbell.
        | Is there any of that crumble left? | It's a school night, remember.
        | This table has always had a wobble. | Mom said we could order pizza on Friday.
        | Shut the window, it's freezing in here. | My knee's been bothering me all week.
        | Who left the fridge door open? | I need to get gas before work tomorrow.
        | You've got jam all down your sleeve. | The neighbours have bought another caravan.
        | Grab a paper towel before it drips. | Remind me to ring the dentist.
        | I can't find my other sneaker anywhere. | The potatoes need another twenty minutes.
        | Anyone fancy a cheese toastie? | That light bulb's been flickering since Tuesday.
        | Could you turn the radio down a bit? | We should really clean the garage this weekend.
        | I'm just nipping to the loo. | Your aunt sent photos of the baby.
        | There's a huge spider above the sink. | Use a coaster, sweetheart.
        | Who on earth shuffled these? | I wish I'd hung on to that queen.
        | You always save your eights for the end. | Stop peeking at my cards!
        | I haven't seen a diamond in ages. | That seven earlier completely ruined me.
        | Why does everybody love green so much? | My kingdom for a spade!
        | You've got a terrible poker face. | I bet she's hiding a wild.
        | I'm still mad about that draw four. | This is the worst hand I've ever been dealt.
        | Blue and green look the same in this light. | Somebody's been hoarding all the hearts.
        | In my day, jacks were the nasty ones. | Please let it be something red.
        | Remember when he got three aces at Christmas? | Hurry up, we're all growing old here.
        | The nine of clubs has a bent corner. | I always mix up sixes and nines.
        | You'll pay for that, young man. | Yellow has never been my lucky colour.
        | I could wallpaper the hallway with this lot. | Don't you dare change it to spades.
        | The king of hearts looks like our mailman. | That two would have been handy five minutes ago.
        | She's grinning, so we're all doomed. | Quit ganging up on me, you guys.
        | If only that had been a ten. | These cards are getting awfully sticky.
        | I knew you were sitting on that reverse. | Nobody likes a sore loser.
        | All the good ones must be at the bottom. | Yesterday I lost because of one measly three.
        | Hold them up, dear, we can all see. | Diamonds have been nothing but trouble tonight.
        | I taught you this game far too well. | There's a cunning plan behind all this.
        | Your grandmother never trusted a black jack. | Funny how the fives always turn up together.
        | Blimey! | Oh, rats! | Nice try! | Yikes! | Phew! | Cheeky monkey! | Aw, man! | Holy cow!
        | Sneaky! | Woohoo! | Dear me. | Fiddlesticks! | Pass the crisps, would you?
        | Lucy, draw the curtains for me, love. | I'll pick up the dry cleaning tomorrow.
        | Harry's got chess club after school. | Let's skip dessert tonight.
        | Nina got a part in the school play. | Take your coat off the radiator.
        | Who ate the last chocolate biscuit? | Grandpa's nodding off again.
        | The fire's nearly gone out. | That haircut really suits you, Harry.
        | I left the spade down by the shed. | Nina, switch the oven off, please.
        | Did Lucy pass her spelling test? | Grandpa, have you taken your heart pills?
        | The football ended in a draw. | These batteries never last very long.
        | Pick up those two socks, Harry. | There's a jack in the trunk somewhere.
        | Lucy wants to paint her bedroom yellow.""",
    ),
}


class Line(NamedTuple):
    kind: str  # move, foul or remark
    breaths: tuple[str, ...]
    voice: str
    move: object
    match: Match  # as it truly stood


def script(chosen, rounds=None):
    """Every move of each round in order, with remarks and fouls between them."""
    remarks = [" ".join(remark.split()) for remark in chosen.remarks.split("|")]
    said = 0
    for number, (seed, variant) in enumerate(chosen.rounds[:rounds]):
        rng = Random(seed)
        names = chosen.names[4 * number % len(chosen.names) :][:4]
        whole = played(seed, variant, players=4, rules={}, names=names, length=400)
        match = Match(whole.start)
        for step in whole.rounds[0].steps:
            move, round = step.move, match.round
            voice = chosen.voices[(number + getattr(move, "player", 0)) % len(chosen.voices)]
            if rng.random() < 0.35:
                other = chosen.voices[(said + said // len(remarks)) % len(chosen.voices)]
                yield Line("remark", (remarks[said % len(remarks)],), other, None, match)
                said += 1
            if isinstance(move, Play) and move.player == round.turn and rng.random() < 0.2:
                unfit = sorted(round.rules.deck.copies.keys() - round.fitting() - round.wilds(round.turn))
                foul = Play(move.player, (rng.choice(unfit),))
                yield Line("foul", _breaths(foul, match, rng), voice, foul, match)
            if breaths := _breaths(move, match, rng):
                yield Line("move", breaths, voice, move, match)
            match = match.preview(match.said(move))


def _breaths(move, match, rng):
    """Nothing for a move that a table does not say aloud."""
    round, name = match.round, match.names[getattr(move, "player", 0) or match.round.dealer]
    named = getattr(move, "player", 0) != round.turn or bool(round.owed) or rng.random() < 0.25
    call = "Uno" if round.rules.options.call == "UNO" else rng.choice(["last card", "one card left"])
    match move:
        case Deal(_, card, suit):
            lead = rng.choice([f"{name} deals the", "the first card is the"])
            return (f"{lead} {card_name(card)}{f', make it {SUIT_WORDS[suit]}' if suit else ''}.",)
        case Play(_, cards, suit, called):
            leads = [f"{name} plays the ", f"{name} put down the "] if named else ["", "", "", "I play the "]
            words = rng.choice(leads) + " and the ".join(map(card_name, cards))
            if suit and not called and rng.random() < 0.25:
                return f"{words}.", f"{SUIT_WORDS[suit]}."
            if suit:
                words += f", {rng.choice(['make it', 'calling', 'I call'])} {SUIT_WORDS[suit]}"
            return (f"{words}, {call}." if called else f"{words}.",)
        case Draw(_, count) if (count := count or round.due(move.player)) > 1:
            lead = rng.choice([f"{name} draws", f"{name} picks up"] if named else ["I pick up", "I draw"])
            return (f"{lead} {RANK_WORDS.get(str(count), count)}.",)
        case Draw():
            ways = [f"{name} takes a card.", f"{name} draws one."]
            bare = (
                "Drawing." if round.due(move.player) == 1 else "Drawing one."
            )  # alone, it means all that is due
            return (rng.choice(ways if named else [bare, "I pick up one.", "I draw a card."]),)
        case Pass():
            return (f"{name} passes." if named else rng.choice(["Pass.", "I pass.", "Can't go."]),)
        case Call():
            return (f"{call}!",)
        case Show(_, cards) if 0 < len(cards) <= 4 and rng.random() < 0.6:
            ranks = [RANK_WORDS[RANK[card]] for card in cards]
            *most, last = [f"{'an' if rank[0] in 'ae' else 'a'} {rank}" for rank in ranks]
            return (f"{name} has {', '.join(most)}{' and ' * bool(most)}{last}.",)
        case Show(_, cards, points):
            return (f"{name} has {points + sum(map(round.rules.value, cards))} points.",)
    return ()
