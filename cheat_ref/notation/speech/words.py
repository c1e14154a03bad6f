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
    does = base + ("es" if base.endswith(("s", "ch", "o")) else "s")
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
        'allegedly, alright, yep, yeah, yes, ha, wow, ooh, !, "'
    )
)

# A pronoun doesn't fit a player whose name says otherwise. Other names say nothing.
NAMED_AS = {
    **_any("mum, mom, mam, mummy, mommy, mama, mother, gran, granny, grandma, nan, nana", "she"),
    **_any("dad, daddy, papa, father, grandad, granddad, grandpa, gramps", "he"),
}

_NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS)}
_HIS = ("his", "her", "their")

WORDS: Mapping[str, Mapping[str, object]] = {
    # Joining
    "THEN": _any("then, and then, after that, followed by, next, ;, .") | {",": True},
    "AND": _any("and, but, &"),
    "PAUSE": _any(":, -, —") | {",": True},
    "TAIL": _any("now, again, this time, after all, though, for now"),
    "BE": _any("is, was, are, were, 's, was being, is being, has been, 's been"),
    "BE_NOT": _any("isnt, wasnt, arent, werent, aint"),
    "DID_NOT": _any("didnt, did not, doesnt, does not, dont, do not, never"),
    "GOT": _any("got, gets, is, was, 's, has been, 's been, been, has got, is getting"),
    "HAS": _any("has, has got, 's got, have, only has, has only, still has, holds, is holding"),
    # People
    "PRONOUN": {"he": "he", "she": "she", "they": "they"},
    "HIM": {"him": "he", "her": "she", "them": "they", "it": "they", "that": "they"},
    "OWN": _any("'s, '"),
    "IT": _any("it, that, this, the claim"),
    "IT_WAS": _any("it was, it 's, its, it is, that was, that 's, thats, they were"),
    "SOMEONE": _any("someone, somebody, some one"),
    "NOBODY": _any("nobody, no one, noone, no - one, no body"),
    # Cards
    "NUMBER_WORD": _NUMBERS,
    "FEW": {
        **_any("a, an, single, a single", 1),
        **_any("pair, a pair, couple, a couple, double", 2),
        **_any("triple, a triple, trips", 3),
        **_any("all four, all 4", 4),
    },
    "SOME": _any("some, a few, few, several, a bunch of, loads of, some more, ?"),
    "CARDS": _any("card, cards"),
    "SOMETHING": _any("?, card, cards, something, somethings, of something"),
    "TIMES": _any("x, ×, *, times"),
    "MORE": _any("more, more cards, more card, of the same, more of the same, more of them"),
    "SAME": _any("same, the same, ditto, same thing, the same thing, likewise"),
    "TOO": _any("too, as well, more"),
    "DOWN": _any("down, face down, in, on the pile, on top"),
    "FROM": _any("from, by, for"),
    "SET": _any("set, a set, set of, a set of, the set of"),
    "THE": _any("the, all, all the, his, her, their, all his, all her, four of a kind"),
    "LEFT": _any("left, in hand, remaining, to go"),
    "PILE": _any("pile, the pile"),
    # Turns
    "PLAYS": _verbs(
        "play, put, put down, put in, lay, lay down, claim, say, declare, announce, place, add, "
        "throw in, throw down, chuck in, chuck down, slap down, do, go, go with, go for, "
        "lead, lead with, start with, open with, follow with, claim to have"
    )
    | _any("drops, dropped, throws, threw, with"),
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
    "DISCARDS": _verbs("discard, bin, throw away, throw out, put aside, set aside, remove"),
    "GO": _any("go, turn, goes, turns, round"),
    "IS_NEXT": _any("to play, is next, 's next, next, is up, 's up, is up next, plays next"),
    "STARTS": _verbs("start, go first, lead") | _any("to start, to lead, is first"),
    "MISSED": _any("missed, i missed, i 've missed, ive missed, we missed"),
    "LATER": _any("later, afterwards, lost track, i lost track, i 've lost track"),
    # Calls
    "CALLS": _verbs("call, call out, challenge, doubt, accuse"),
    "CALLED": _any("called, called out, challenged, doubted, accused"),
    "SHOUT": _any("cheat, cheater, liar, bs, bullshit, bluff, the bluff, a bluff, i doubt it"),
    "A_LIAR": _any("a liar, a cheat, a cheater, liar, of lying, of cheating, of bluffing"),
    "CATCHES": _verbs("catch, catch out, bust, nail, rumble"),
    "GOT_HIM": {"got him": "he", "got her": "she", "gotcha": "they"},
    "CAUGHT": _any("caught, caught out, busted, found out, rumbled"),
    "IN_THE_ACT": _any("out, lying, bluffing, cheating, fibbing, in a lie, red handed"),
    "WRONGLY": {
        **_any("wrongly, incorrectly, falsely", "wrong"),
        **_any("rightly, correctly, successfully", "right"),
    },
    "BELIEVES": _verbs("believe, trust"),
    "SIGN": {"+": "lie", "-": "honest"},
    "STANDS": _any(
        "no call, no calls, no challenge, no challenges, no takers, it stands, that stands, "
        "it stood, claim stands, the claim stands, let it stand, unchallenged, not called"
    ),
    # Verdicts: lie and honest are of the claimant, right and wrong of the caller, and won and
    # lost of either.
    "QUALITY": {
        **_any("lying, lie, bluffing, cheating, fibbing, dishonest, telling lies, fake", "lie"),
        **_any("honest, truthful, telling the truth, truth, the truth, legit, genuine", "honest"),
        **_any("right, correct, spot on", "right"),
        **_any("wrong, incorrect, mistaken", "wrong"),
    },
    "LIAR": _any("liar, a liar, a lie, a bluff, a fib, a cheat, lies, all lies", "lie"),
    "DID": {
        **_any("lied, lies, bluffed, cheated, fibbed, had lied, has lied", "lie"),
        **_any("told the truth, tells the truth, had them, had it, has them", "honest"),
        **_any("did have them, did have it", "honest"),
        **_any("got it right, guessed right", "right"),
        **_any("got it wrong, guessed wrong", "wrong"),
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
    "PICKS_UP": _verbs("pick up, pick it up, pick them up, pick it all up, take, eat")
    | _any("has to pick up, had to pick up, must pick up, has to take, had to take"),
    "THE_LOT": _any("the pile, pile, the cards, the lot, it, it all, them, them all, everything"),
    # Coming and going
    "WINS": _any(
        "wins, win, won, has won, 's won, finished, finishes, has finished, 's finished, "
        "is the winner, 's the winner, came first, comes first"
    ),
    "LOSES": _any("loses, is the loser, 's the loser, came last, comes last, finished last"),
    "LEAVES": _verbs(
        "leave, leave the game, quit, quit the game, go home, go to bed, head home, give up, "
        "drop out, retire"
    )
    | _any("had to leave, has to leave, had to go home, has to go home, is off home, 's off home"),
    # Corrections
    "SORRY": _any("sorry, oops, whoops, woops, oop, wait, actually, nope, correction, my bad"),
    "MEANT": _any(
        "i meant, i mean, meant, make that, make it, change that to, change it to, should be, "
        "it should be, that should be, should have been, it should have been"
    ),
    "UNDO": _any("undo, u, go back, take back, back, scratch, scrap, cancel, delete, ignore"),
    "OOPS": _any(
        "oops, whoops, woops, oop, mistake, my mistake, my bad, typo, take that back, "
        "take it back, never mind, nevermind, forget that"
    ),
    "THAT": _any("that, it, last, the last, that last, this"),
    "LINES": _any("line, lines, move, moves, turn, turns, go, goes, times, one, step, steps"),
    "FINAL": _any("final, final count, cards left"),
    "KEPT": _any("calls only, only calls", "calls") | _any("every claim", "claims"),
}
