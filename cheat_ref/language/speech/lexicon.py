"""The words that a table uses, by class. A word that is in no class makes a line unreadable."""

from collections.abc import Iterable, Mapping
from itertools import product

from cheat_ref.language.speech.inflection import listed, verbs


def in_turn(*parts: Iterable[str]) -> dict[str, object]:
    """Every phrase that takes one choice from each part. An empty choice leaves the part out."""
    return {" ".join(filter(None, choices)): True for choices in product(*parts) if any(choices)}


# These change no meaning, wherever they stand.
FILLER = frozenset(
    listed(
        "just, ok, okay, so, um, umm, er, erm, uh, well, oh, ah, hmm, lol, haha, please, also, "
        "finally, really, totally, definitely, indeed, already, apparently, supposedly, "
        "allegedly, alright, yep, yeah, yes, ha, hah, oi, hey, wow, ooh, anyway, quickly, "
        'obviously, clearly, !, "'
    )
)

# A pronoun doesn't fit a player whose name says otherwise. Other names say nothing.
NAMED_AS = {
    **listed("mum, mom, mam, mummy, mommy, mama, mother, gran, granny, grandma, nan, nana", "she"),
    **listed("dad, daddy, papa, father, grandad, granddad, grandpa, gramps", "he"),
}

_LAYS = verbs(
    "play, put, put down, put in, put on, lay, lay down, lay on, claim, say, declare, announce, "
    "place, add, throw, throw in, throw down, throw on, chuck, chuck in, chuck down, chuck on, "
    "slap, slap down, slam, slam down, toss, toss in, toss down, bung, bung down, bung in, stick, "
    "stick down, stick in, pop down, plonk, plonk down, whack down, slide in, set down, drop down, "
    "drop in, go with, go for, go again with, come back with, follow with, follow up with, "
    "answer with, claim to have, claim to play"
)
_PLACES = listed("floor, table, sofa, chair, box, carpet, ground")
_ROOMS = listed("loo, toilet, bathroom, restroom, kitchen, bar, door, phone, bog, fridge")
_HIS = listed("his, her, their")

WORDS: Mapping[str, dict[str, object]] = {
    "FILLER": dict.fromkeys(FILLER, True),
    # Joining
    "THEN": listed("then, and then, after that, followed by, next, ;, ., …, |") | {",": True},
    "OPENER": listed("right, righto, look, quick, turns out, it turns out, turned out"),
    "AND": listed("and, but, &"),
    "PAUSE": listed(":, -, —") | {",": True},
    "TAIL": listed(
        "now, again, this time, after all, though, for now, for once, as usual, all along"
    ),
    "BE": listed("is, was, are, were, 's, was being, is being, has been, 's been"),
    "BE_NOT": listed("isnt, wasnt, arent, werent, aint"),
    "DID_NOT": listed("didnt, did not, doesnt, does not, dont, do not, never"),
    "GOT": listed("got, gets, is, was, 's, has been, 's been, been, has got, is getting"),
    "HAS": listed(
        "has, has got, 's got, have, had, only has, has only, has only got, 's only got, "
        "still has, 's still got, holds, is holding, 's holding"
    ),
    # People
    "PRONOUN": {"he": "he", "she": "she", "they": "they"},
    "HIM": {"him": "he", "her": "she", "them": "they", "it": "they", "that": "they"},
    "HIS": _HIS,
    "OWN": listed("'s, '"),
    "IT": listed("it, that, this, the claim"),
    "IT_WAS": listed("it was, it 's, its, it is, that was, that 's, thats, they were"),
    "SOMEONE": listed("someone, somebody, some one"),
    "NOBODY": listed("nobody, no one, noone, no - one, no body"),
    # Cards
    "FEW": {
        **listed("a, an, single, a single, a lone, one single, the one, only one", 1),
        **listed(
            "pair, a pair, one pair, couple, a couple, double, a double, a brace, only two", 2
        ),
        **listed("triple, a triple, trips, trip, a trio, treble", 3),
        **listed("all four, all 4, quad", 4),
    },
    "SOME": listed(
        "some, a few, few, several, a bunch of, loads of, a load of, some more, more, ?",
    ),
    "CARDS": listed("card, cards"),
    "SOMETHING": listed("?, card, cards, something, somethings, of something, cards of something"),
    "TIMES": listed("x, ×, *, times"),
    "MORE": listed(
        "more, more cards, more card, of the same, more of the same, more of them, "
        "more of those, of those, the same"
    ),
    "UNHEARD": in_turn(
        ("", "i"),
        listed("didnt hear, didnt catch, didnt see, missed, not sure, dont know, no idea"),
        listed("what, it, that, which, the rank, what rank, how many, of what"),
    ),
    "LAST_CARDS": in_turn(_HIS, ["last"], ("", "card", "cards")),
    "SAME": listed("same, the same, ditto, same thing, the same thing, likewise, same claim"),
    "TOO": listed("too, as well, more"),
    "DOWN": listed(
        "down, face down, in, on, on the pile, onto the pile, in the middle, on top, to start"
    ),
    "FROM": listed("from, by, for, says, said, played by, claims, goes"),
    "SET": listed("set, a set, set of, a set of, the set of"),
    "THE": listed(
        "the, all, all the, my, all my, his, her, their, all his, all her, four of a kind, "
        "4 of a kind"
    ),
    "LEFT": listed("left, in hand, remaining, to go"),
    "PILE": listed("pile, the pile"),
    # Turns
    "LAYS": _LAYS,
    "PLAYS": _LAYS
    | verbs("lead with, lead off with, start with, start off with, open with, kick off with")
    | verbs("do, go, lead, start, open, follow, reckon, finish with")
    | listed("with"),
    "DROPS": listed("drops, dropped"),  # a claim only with a rank: a dropped card is on the floor
    "ACES": {"as": "A"},  # also an everyday word, so only where nothing else could be meant
    "PLAYED": listed("played, plays, has played, 's played, claimed, played something")
    | verbs("put something down, put down something, play something, claim something")
    | in_turn(("had", "took"), _HIS, ("go", "turn")),
    "SAYS": verbs("say, shout, yell, scream") | listed("cries, cried"),
    "PASSES": verbs("pass, knock, say pass") | listed("cant go, cant play, cannot go, couldnt go"),
    "DISCARDS": verbs(
        "discard, bin, throw away, throw out, chuck out, chuck away, put aside, put away, "
        "set aside, remove, ditch, retire, burn"
    ),
    "SHEDS": verbs("get rid of, dump"),
    "PUTS": verbs("put, set, throw, chuck, lay, take"),
    "ASIDE": listed("aside, away, out, to one side"),
    "RECOUNT": listed("recount, count, counted, i counted, we counted, recounted"),
    "GO": listed("go, turn, goes, turns, play, move"),
    "TURN_IS_WITH": listed(
        "over to, on to, onto, back to, round to, up to, we 're on, were on, we are on, next is, "
        "next up is, next up, it 's on, its on"
    ),
    "IS_NEXT": listed(
        "to play, is next, 's next, next, is up, 's up, is up next, 's up next, up next, "
        "plays next, goes next, to go next, is to play"
    ),
    "STARTS": verbs("start, go first, lead") | listed("to start, to lead, is first"),
    "MISSED": listed(
        "missed, i missed, i 've missed, ive missed, we missed, we 've missed, i have missed, "
        "didnt catch, didnt hear"
    ),
    "LATER": listed(
        "later, afterwards, lost track, i lost track, i 've lost track, ive lost track, "
        "missed loads, missed a lot, missed a bunch, a bit later, much later"
    ),
    # Calls
    "CALLS": verbs("call, call out, challenge, doubt, accuse"),
    "CALLED": listed("called, called out, challenged, doubted, accused"),
    "SHOUT": listed(
        "cheat, cheater, liar, bs, b . s ., bull, bullshit, bull shit, bluff, the bluff, "
        "a bluff, i doubt it, doubt it, baloney, peanut butter"
    ),
    "ON_IT": listed("out, on it, on that, out on it, out on that"),
    "A_LIAR": listed("a liar, a cheat, a cheater, liar, of lying, of cheating, of bluffing"),
    "CATCHES": verbs("catch, catch out, bust, nail, rumble, nab"),
    "GOT_HIM": {"got him": "he", "got her": "she", "gotcha": "they"},
    "CAUGHT": listed("caught, caught out, busted, found out, rumbled, nabbed, nailed"),
    "IN_THE_ACT": listed("out, lying, bluffing, cheating, fibbing, in a lie, red handed"),
    "WRONGLY": {
        **listed("wrongly, incorrectly, falsely", "wrong"),
        **listed("rightly, correctly, successfully", "right"),
    },
    "BELIEVES": verbs("believe, trust"),
    "EVERYONE": listed("everyone, everyones, everybody, everybodys, we all, they all, all, we"),
    "LETS_IT_GO": listed(
        "let it go, lets it go, let it stand, lets it stand, let it slide, lets it slide"
    ),
    "SIGN": {"+": "lie", "-": "honest"},
    "STANDS": listed(
        "no call, no calls, no challenge, no challenges, no takers, it stands, that stands, "
        "it stood, claim stands, the claim stands, let it stand, unchallenged, not called, "
        "no callers, no objections, not challenged"
    ),
    # Verdicts: lie and honest are of the claimant, right and wrong of the caller, and won and
    # lost of either.
    "QUALITY": {
        **listed(
            "lying, lie, bluffing, cheating, fibbing, dishonest, fake, bullshitting, guilty", "lie"
        ),
        **listed("telling lies, telling a lie, telling porkies, telling fibs, full of it", "lie"),
        **listed(
            "innocent, clean, for real, real, being honest, being truthful, straight", "honest"
        ),
        **listed("honest, truthful, telling the truth, truth, the truth, legit, genuine", "honest"),
        **listed("right, correct, spot on, right to, right to call", "right"),
        **listed("wrong, incorrect, mistaken, wrong to, wrong to call", "wrong"),
    },
    "LIAR": listed(
        "liar, a liar, a lie, a bluff, a fib, a cheat, lies, all lies, a big lie, a total lie",
        "lie",
    ),
    "TRUE": listed("true, all true", "honest") | listed("false, untrue", "lie"),
    "DID": {
        **listed(
            "lied, lies, bluffed, cheated, fibbed, had lied, has lied, did lie, told a lie, "
            "told a fib, made it up",
            "lie",
        ),
        **listed("told the truth, tells the truth, had them, had it, has them", "honest"),
        **listed("did have them, did have it", "honest"),
        **listed("got it right, gets it right, guessed right", "right"),
        **listed("got it wrong, gets it wrong, guessed wrong", "wrong"),
        **listed("won the call, won the challenge, wins the call, wins the challenge", "won"),
        **listed("lost the call, lost the challenge, loses the call, loses the challenge", "lost"),
    },
    "DO": listed("lie, bluff, cheat, fib", "lie")
    | listed("tell the truth, have them, have it", "honest"),
    "OUTCOME": {
        **listed("l", "lie"),
        **listed("h, no lie", "honest"),
        **listed("good call, right call, correct call", "right"),
        **listed("bad call, wrong call", "wrong"),
    },
    "WON": listed("won, wins", "won") | listed("lost, loses", "lost"),
    "PICKS_UP": verbs("pick up, pick, take, eat, collect, scoop, scoop up, grab")
    | in_turn(("has to", "had to", "must"), ("pick up", "pick", "take", "eat")),
    "GETS": verbs("get, get stuck with, get landed with"),
    "THE_LOT": listed(
        "the pile, pile, the whole pile, the cards, all the cards, the lot, the whole lot, "
        "the stack, it, it all, them, them all, everything"
    ),
    # Coming and going
    "WINS": listed(
        "wins, win, won, has won, 's won, finished, finishes, has finished, 's finished, "
        "is the winner, 's the winner, came first, comes first, won it, wins it, 's won it, "
        "has won it, is first out, "
        "went out first, is out first, finished first"
    ),
    "LOSES": listed("loses, is the loser, 's the loser, came last, comes last, finished last"),
    "LEAVES": verbs(
        "leave, leave the game, quit, quit the game, go home, go to bed, head home, give up, "
        "drop out, retire, go off to bed, go off home, call it a night, stop playing, bow out, "
        "forfeit, resign, "
        "leave for good, leave for the night, go home for the night, head to bed, head off home"
    )
    | listed(
        "has to leave, has to go home, must go home, "
        "has to go to bed, has gone to bed, has gone home, 's gone home, 's gone to bed, "
        "had to leave, had to go home, is off home, 's off home, is off to bed, 's off to bed, "
        "off to bed"
    ),
    "SHARES": verbs("share, split, deal, divide, hand"),
    "AMONG_THE_REST": in_turn(
        ("", "out", "up", "round", "around"),
        ("", "to the rest", "to everyone", "between us", "the rest of us"),
    ),
    "INSTEAD": listed("instead, for him, for her"),
    "ON_THE_FLOOR": in_turn(listed("on, under, off, from, down, in"), ["the"], _PLACES),
    "SITS_OUT": verbs(
        "sit out, sit this one out, sit this round out, step out, step away, nip out, pop out, "
        "take a break, take five, go on a break"
    )
    | listed("is away, 's away, away, brb, afk, is on a break, 's on a break")
    | listed("will be back, will be right back"),
    "STEPS_AWAY": verbs("go, go off, go out, nip, nip out, pop, pop out, step out, run")
    | listed("is, 's, is off, 's off, off, needs"),
    "ERRAND": in_turn(listed("to, in, at, to the, in the, at the, on the, the"), _ROOMS)
    | in_turn(
        listed("for, to get, getting, to make, making, to grab, grabbing, to fetch, fetching"),
        listed("a drink, drinks, tea, the tea, coffee, snacks, a snack, a beer, food"),
    )
    | listed(
        "for a wee, for a pee, for a smoke, to answer the door, answering the door, "
        "to answer the phone, to take a call, taking a call, to put the kettle on, "
        "putting the kettle on"
    ),
    "BACK_HERE": listed("at the table, to the table, in the game, with us"),
    "ROOM": _ROOMS,
    "A_WHILE": listed(
        "in a bit, in a minute, in a sec, soon, "
        "for a bit, for a while, for a minute, for a min, for a sec, for a second, for a moment, "
        "a bit, a minute, a sec"
    ),
    "RETURNS": verbs(
        "come back, come back in, return, rejoin, get back, sit back down, join back in"
    )
    | listed(
        "is back, 's back, back, is back in, 's back in, back in, is playing again, "
        "'s playing again"
    ),
    # Corrections
    "SORRY": listed(
        "sorry, oops, whoops, woops, oop, wait, actually, nope, correction, my bad, my mistake, "
        "hang on, hold on, never mind, typo, misheard, i misheard, scratch that"
    ),
    "MEANT": listed(
        "i meant, i mean, meant, make that, make it, change that to, change it to, should be, "
        "it should be, that should be, should have been, it should have been"
    ),
    "UNDO": listed(
        "undo, u, go back, take back, back, scratch, scrap, cancel, delete, ignore, remove, "
        "erase, strike, rewind, back up, forget"
    ),
    "OOPS": listed(
        "oops, whoops, woops, oop, mistake, my mistake, my bad, typo, take that back, "
        "take it back, never mind, nevermind, take that one back, take the last one back, "
        "that was a mistake, wrong line"
    ),
    "THAT": listed("that, it, last, the last, that last, this"),
    "LINES": listed("line, lines, move, moves, turn, turns, go, goes, times, one, step, steps"),
    "FINAL": listed("final, final count, cards left"),
    "KEPT": listed(
        "calls only, only calls, only the calls, the calls only, record only calls", "calls"
    )
    | listed("only record calls, record calls only, keep only the calls", "calls")
    | listed("just the calls, just calls, just keep the calls, just record the calls", "calls")
    | listed("every claim", "claims"),
}
