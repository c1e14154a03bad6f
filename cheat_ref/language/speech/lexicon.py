"""The words that a table uses, by class. A word that is in no class makes a line unreadable."""

from collections.abc import Iterator, Mapping

from cheat_ref.game.cards import NUMBER_WORDS


def _any(phrases: str, value: object = True) -> dict[str, object]:
    return dict.fromkeys((phrase.strip() for phrase in phrases.split(",")), value)


def _tenses(verb: str) -> Iterator[str]:
    """Active forms only, since "was called" is not "called"."""
    base, _, rest = verb.partition(" ")
    stem = base.removesuffix("e")
    past, done, doing = _IRREGULAR.get(base, f"{stem}ed {stem}ed {stem}ing").split()
    does = base + ("es" if base.endswith(("s", "ch", "sh", "o")) else "s")
    perfect = (f"{has} {done}" for has in ("has", "have", "had", "'s"))
    continuous = (f"{be} {doing}" for be in ("is", "was", "are", "were", "'s"))
    for form in (base, does, past, done, doing, *perfect, *continuous):
        yield f"{form} {rest}".strip()


def _verbs(verbs: str, value: object = True) -> dict[str, object]:
    return {form: value for verb in _any(verbs) for form in _tenses(verb)}


_IRREGULAR = {
    "bin": "binned binned binning",
    "catch": "caught caught catching",
    "come": "came come coming",
    "do": "did done doing",
    "drop": "dropped dropped dropping",
    "eat": "ate eaten eating",
    "fib": "fibbed fibbed fibbing",
    "get": "got got getting",
    "give": "gave given giving",
    "go": "went gone going",
    "hold": "held held holding",
    "lay": "laid laid laying",
    "leave": "left left leaving",
    "lead": "led led leading",
    "lie": "lied lied lying",
    "lose": "lost lost losing",
    "make": "made made making",
    "nip": "nipped nipped nipping",
    "pop": "popped popped popping",
    "put": "put put putting",
    "quit": "quit quit quitting",
    "run": "ran run running",
    "nab": "nabbed nabbed nabbing",
    "grab": "grabbed grabbed grabbing",
    "slam": "slammed slammed slamming",
    "slide": "slid slid sliding",
    "stick": "stuck stuck sticking",
    "stop": "stopped stopped stopping",
    "say": "said said saying",
    "set": "set set setting",
    "sit": "sat sat sitting",
    "slap": "slapped slapped slapping",
    "step": "stepped stepped stepping",
    "take": "took taken taking",
    "throw": "threw thrown throwing",
}

# These change no meaning, wherever they stand.
FILLER = frozenset(
    _any(
        "just, ok, okay, so, um, umm, er, erm, uh, well, oh, ah, hmm, lol, haha, please, also, "
        "finally, really, totally, definitely, indeed, already, apparently, supposedly, "
        "allegedly, alright, yep, yeah, yes, ha, hah, oi, hey, wow, ooh, anyway, quickly, "
        'obviously, clearly, !, "'
    )
)

# A pronoun doesn't fit a player whose name says otherwise. Other names say nothing.
NAMED_AS = {
    **_any("mum, mom, mam, mummy, mommy, mama, mother, gran, granny, grandma, nan, nana", "she"),
    **_any("dad, daddy, papa, father, grandad, granddad, grandpa, gramps", "he"),
}

_NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS)}
_ROOMS = _any("loo, toilet, bathroom, restroom, kitchen, bar, door, phone, bog, fridge")
_HIS = ("his", "her", "their")

WORDS: Mapping[str, Mapping[str, object]] = {
    # Joining
    "THEN": _any("then, and then, after that, followed by, next, ;, ., …, |") | {",": True},
    "OPENER": _any("right, righto, look, quick, turns out, it turns out, turned out"),
    "AND": _any("and, but, &"),
    "PAUSE": _any(":, -, —") | {",": True},
    "TAIL": _any(
        "now, again, this time, after all, though, for now, for once, as usual, all along"
    ),
    "BE": _any("is, was, are, were, 's, was being, is being, has been, 's been"),
    "BE_NOT": _any("isnt, wasnt, arent, werent, aint"),
    "DID_NOT": _any("didnt, did not, doesnt, does not, dont, do not, never"),
    "GOT": _any("got, gets, is, was, 's, has been, 's been, been, has got, is getting"),
    "HAS": _any(
        "has, has got, 's got, have, had, only has, has only, has only got, 's only got, "
        "still has, 's still got, holds, is holding, 's holding"
    ),
    # People
    "PRONOUN": {"he": "he", "she": "she", "they": "they"},
    "HIM": {"him": "he", "her": "she", "them": "they", "it": "they", "that": "they"},
    "HIS": dict.fromkeys(_HIS, True),
    "OWN": _any("'s, '"),
    "IT": _any("it, that, this, the claim"),
    "IT_WAS": _any("it was, it 's, its, it is, that was, that 's, thats, they were"),
    "SOMEONE": _any("someone, somebody, some one"),
    "NOBODY": _any("nobody, no one, noone, no - one, no body"),
    # Cards
    "NUMBER_WORD": _NUMBERS,
    "FEW": {
        **_any("a, an, single, a single, a lone, one single, the one, only one", 1),
        **_any("pair, a pair, one pair, couple, a couple, double, a double, a brace, only two", 2),
        **_any("triple, a triple, trips, trip, a trio, treble", 3),
        **_any("all four, all 4, quad", 4),
    },
    "SOME": _any("some, a few, few, several, a bunch of, loads of, a load of, some more, more, ?"),
    "CARDS": _any("card, cards"),
    "SOMETHING": _any("?, card, cards, something, somethings, of something, cards of something"),
    "TIMES": _any("x, ×, *, times"),
    "MORE": _any(
        "more, more cards, more card, of the same, more of the same, more of them, "
        "more of those, of those, the same"
    ),
    "UNHEARD": {
        f"{i}{missed} {what}".strip(): True
        for i in ("", "i ")
        for missed in (
            "didnt hear",
            "didnt catch",
            "didnt see",
            "missed",
            "not sure",
            "dont know",
            "no idea",
        )
        for what in ("what", "it", "that", "which", "the rank", "what rank", "how many", "of what")
    },
    "LAST_CARDS": {
        f"{his} last {cards}".strip(): True for his in _HIS for cards in ("", "card", "cards")
    },
    "SAME": _any("same, the same, ditto, same thing, the same thing, likewise, same claim"),
    "TOO": _any("too, as well, more"),
    "DOWN": _any(
        "down, face down, in, on, on the pile, onto the pile, in the middle, on top, to start"
    ),
    "FROM": _any("from, by, for, says, said, played by, claims, goes"),
    "SET": _any("set, a set, set of, a set of, the set of"),
    "THE": _any(
        "the, all, all the, my, all my, his, her, their, all his, all her, four of a kind, "
        "4 of a kind"
    ),
    "LEFT": _any("left, in hand, remaining, to go"),
    "PILE": _any("pile, the pile"),
    # Turns
    "PLAYS": _verbs(
        "play, put, put down, put in, lay, lay down, claim, say, declare, announce, place, add, "
        "throw in, throw down, chuck in, chuck down, slap down, do, go, go with, go for, "
        "lead, lead with, start with, open with, follow with, claim to have, claim to play, "
        "put on, lay on, throw, throw on, chuck, chuck on, toss, toss in, toss down, slap, slam, "
        "slam down, "
        "bung, bung down, bung in, stick, stick down, stick in, pop down, plonk down, plonk, "
        "whack down, "
        "slide in, set down, drop down, drop in, kick off with, start, start off with, open, "
        "lead off with, go again with, come back with, follow, follow up with, answer with, "
        "reckon, "
        "finish with"
    )
    | _any("with"),
    "DROPS": _any("drops, dropped"),  # a claim only with a rank: a dropped card is on the floor
    "ACES": {"as": "A"},  # also an everyday word, so only where nothing else could be meant
    "PLAYED": _any("played, plays, has played, 's played, claimed, played something")
    | _verbs("put something down, put down something, play something, claim something")
    | {
        f"{took} {his} {go}": True
        for took in ("had", "took")
        for his in _HIS
        for go in ("go", "turn")
    },
    "SAYS": _verbs("say, shout, yell, scream") | _any("cries, cried"),
    "PASSES": _verbs("pass, knock, say pass") | _any("cant go, cant play, cannot go, couldnt go"),
    "DISCARDS": _verbs(
        "discard, bin, throw away, throw out, chuck out, chuck away, put aside, put away, "
        "set aside, remove, ditch, retire, burn"
    ),
    "SHEDS": _verbs("get rid of, dump"),
    "PUTS": _verbs("put, set, throw, chuck, lay, take"),
    "ASIDE": _any("aside, away, out, to one side"),
    "RECOUNT": _any("recount, count, counted, i counted, we counted, recounted"),
    "GO": _any("go, turn, goes, turns, play, move"),
    "TURN_IS_WITH": _any(
        "over to, on to, onto, back to, round to, up to, we 're on, were on, we are on, next is, "
        "next up is, next up, it 's on, its on"
    ),
    "IS_NEXT": _any(
        "to play, is next, 's next, next, is up, 's up, is up next, 's up next, up next, "
        "plays next, goes next, to go next, is to play"
    ),
    "STARTS": _verbs("start, go first, lead") | _any("to start, to lead, is first"),
    "MISSED": _any(
        "missed, i missed, i 've missed, ive missed, we missed, we 've missed, i have missed, "
        "didnt catch, didnt hear"
    ),
    "LATER": _any(
        "later, afterwards, lost track, i lost track, i 've lost track, ive lost track, "
        "missed loads, missed a lot, missed a bunch, a bit later, much later"
    ),
    # Calls
    "CALLS": _verbs("call, call out, challenge, doubt, accuse"),
    "CALLED": _any("called, called out, challenged, doubted, accused"),
    "SHOUT": _any(
        "cheat, cheater, liar, bs, b . s ., bull, bullshit, bull shit, bluff, the bluff, "
        "a bluff, i doubt it, doubt it, baloney, peanut butter"
    ),
    "ON_IT": _any("out, on it, on that, out on it, out on that"),
    "A_LIAR": _any("a liar, a cheat, a cheater, liar, of lying, of cheating, of bluffing"),
    "CATCHES": _verbs("catch, catch out, bust, nail, rumble, nab"),
    "GOT_HIM": {"got him": "he", "got her": "she", "gotcha": "they"},
    "CAUGHT": _any("caught, caught out, busted, found out, rumbled, nabbed, nailed"),
    "IN_THE_ACT": _any("out, lying, bluffing, cheating, fibbing, in a lie, red handed"),
    "WRONGLY": {
        **_any("wrongly, incorrectly, falsely", "wrong"),
        **_any("rightly, correctly, successfully", "right"),
    },
    "BELIEVES": _verbs("believe, trust"),
    "EVERYONE": _any("everyone, everybody, we all, they all, all, we"),
    "LETS_IT_GO": _any(
        "let it go, lets it go, let it stand, lets it stand, let it slide, lets it slide"
    ),
    "SIGN": {"+": "lie", "-": "honest"},
    "STANDS": _any(
        "no call, no calls, no challenge, no challenges, no takers, it stands, that stands, "
        "it stood, claim stands, the claim stands, let it stand, unchallenged, not called, "
        "no callers, no objections, not challenged"
    ),
    # Verdicts: lie and honest are of the claimant, right and wrong of the caller, and won and
    # lost of either.
    "QUALITY": {
        **_any(
            "lying, lie, bluffing, cheating, fibbing, dishonest, fake, bullshitting, guilty", "lie"
        ),
        **_any("telling lies, telling a lie, telling porkies, telling fibs, full of it", "lie"),
        **_any("innocent, clean, for real, real, being honest, being truthful, straight", "honest"),
        **_any("honest, truthful, telling the truth, truth, the truth, legit, genuine", "honest"),
        **_any("right, correct, spot on, right to, right to call", "right"),
        **_any("wrong, incorrect, mistaken, wrong to, wrong to call", "wrong"),
    },
    "LIAR": _any(
        "liar, a liar, a lie, a bluff, a fib, a cheat, lies, all lies, a big lie, a total lie",
        "lie",
    ),
    "TRUE": _any("true, all true", "honest") | _any("false, untrue", "lie"),
    "DID": {
        **_any(
            "lied, lies, bluffed, cheated, fibbed, had lied, has lied, did lie, told a lie, "
            "told a fib, made it up",
            "lie",
        ),
        **_any("told the truth, tells the truth, had them, had it, has them", "honest"),
        **_any("did have them, did have it", "honest"),
        **_any("got it right, gets it right, guessed right", "right"),
        **_any("got it wrong, gets it wrong, guessed wrong", "wrong"),
        **_any("won the call, won the challenge, wins the call, wins the challenge", "won"),
        **_any("lost the call, lost the challenge, loses the call, loses the challenge", "lost"),
    },
    "DO": _any("lie, bluff, cheat, fib", "lie")
    | _any("tell the truth, have them, have it", "honest"),
    "OUTCOME": {
        **_any("l", "lie"),
        **_any("h, no lie", "honest"),
        **_any("good call, right call, correct call", "right"),
        **_any("bad call, wrong call", "wrong"),
    },
    "WON": _any("won, wins", "won") | _any("lost, loses", "lost"),
    "PICKS_UP": _verbs("pick up, pick, take, eat, collect, scoop, scoop up, grab")
    | {
        f"{must} {take}": True
        for must in ("has to", "had to", "must")
        for take in ("pick up", "pick", "take", "eat")
    },
    "GETS": _verbs("get, get stuck with, get landed with"),
    "THE_LOT": _any(
        "the pile, pile, the whole pile, the cards, all the cards, the lot, the whole lot, "
        "the stack, it, it all, them, them all, everything"
    ),
    # Coming and going
    "WINS": _any(
        "wins, win, won, has won, 's won, finished, finishes, has finished, 's finished, "
        "is the winner, 's the winner, came first, comes first, won it, wins it, 's won it, "
        "has won it, is first out, "
        "went out first, is out first, finished first"
    ),
    "LOSES": _any("loses, is the loser, 's the loser, came last, comes last, finished last"),
    "LEAVES": _verbs(
        "leave, leave the game, quit, quit the game, go home, go to bed, head home, give up, "
        "drop out, retire, go off to bed, go off home, call it a night, stop playing, bow out, "
        "forfeit, resign, "
        "leave for good, leave for the night, go home for the night, head to bed, head off home"
    )
    | _any(
        "has to leave, has to go home, must go home, "
        "had to leave, had to go home, is off home, 's off home, is off to bed, 's off to bed, "
        "off to bed"
    ),
    "SITS_OUT": _verbs(
        "sit out, sit this one out, sit this round out, step out, step away, nip out, pop out, "
        "take a break, take five, go on a break"
    )
    | _any("is away, 's away, away, brb, afk, is on a break, 's on a break")
    | _any("will be back, will be right back"),
    "STEPS_AWAY": _verbs("go, go off, go out, nip, nip out, pop, pop out, step out, run")
    | _any("is, 's, is off, 's off, off, needs"),
    "ERRAND": {
        **{
            f"{at} {room}": True
            for at in ("to", "in", "at", "to the", "in the", "at the", "on the", "the")
            for room in _ROOMS
        },
        **{
            f"{fetching} {thing}": True
            for fetching in _any(
                "for, to get, getting, to make, making, to grab, grabbing, to fetch, fetching"
            )
            for thing in _any(
                "a drink, drinks, tea, the tea, coffee, snacks, a snack, a beer, food"
            )
        },
        **_any(
            "for a wee, for a pee, for a smoke, to answer the door, answering the door, "
            "to answer the phone, to take a call, taking a call, to put the kettle on, "
            "putting the kettle on"
        ),
    },
    "BACK_HERE": _any("at the table, to the table, in the game, with us"),
    "ROOM": _ROOMS,
    "A_WHILE": _any(
        "in a bit, in a minute, in a sec, soon, "
        "for a bit, for a while, for a minute, for a min, for a sec, for a second, for a moment, "
        "a bit, a minute, a sec"
    ),
    "RETURNS": _verbs(
        "come back, come back in, return, rejoin, get back, sit back down, join back in"
    )
    | _any(
        "is back, 's back, back, is back in, 's back in, back in, is playing again, "
        "'s playing again"
    ),
    # Corrections
    "SORRY": _any(
        "sorry, oops, whoops, woops, oop, wait, actually, nope, correction, my bad, my mistake, "
        "hang on, hold on, never mind, typo, misheard, i misheard, scratch that"
    ),
    "MEANT": _any(
        "i meant, i mean, meant, make that, make it, change that to, change it to, should be, "
        "it should be, that should be, should have been, it should have been"
    ),
    "UNDO": _any(
        "undo, u, go back, take back, back, scratch, scrap, cancel, delete, ignore, remove, "
        "erase, strike, rewind, back up, forget"
    ),
    "OOPS": _any(
        "oops, whoops, woops, oop, mistake, my mistake, my bad, typo, take that back, "
        "take it back, never mind, nevermind, take that one back, take the last one back, "
        "that was a mistake, wrong line"
    ),
    "THAT": _any("that, it, last, the last, that last, this"),
    "LINES": _any("line, lines, move, moves, turn, turns, go, goes, times, one, step, steps"),
    "FINAL": _any("final, final count, cards left"),
    "KEPT": _any(
        "calls only, only calls, only the calls, the calls only, record only calls", "calls"
    )
    | _any("only record calls, record calls only, keep only the calls", "calls")
    | _any("every claim", "claims"),
}
