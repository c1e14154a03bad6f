"""The words that questions and wishes add to those of statements."""

from collections.abc import Mapping

from cheat_ref.language.speech import lexicon
from cheat_ref.language.speech.inflection import listed, verbs


def _pairs(text: str) -> dict[str, str]:
    """From `a b: c, d: e`, where a and b both give c."""
    pairs = (each.split(":") for each in text.split(","))
    return {word: meant.strip() for words, meant in pairs for word in words.split()}


SPELT_OUT = {
    **{
        f"{verb}nt": f"{verb} not"
        for verb in ["is", "are", "was", "were", "do", "does", "did", "has", "have", "had"]
    },
    **{f"{verb}nt": f"{verb} not" for verb in ("could", "would", "should", "must", "need")},
    **{
        f"{word}s": f"{word} 's"
        for word in ["he", "she", "who", "what", "that", "there", "how", "where"]
    },
    **{f"{who}s": f"{who} 's" for who in ("everyone", "everybody", "someone", "nobody", "whoever")},
    **_pairs(
        "cant cannot: can not, wont: will not, aint: is not, im: i am, ive: i have, "
        "its: it 's, youre: you are, youve: you have, theyre: they are, weve: we have, "
        "dyou: do you, gonna: going to, wanna: want to, gotta: got to, wots: what 's, "
        "lets: let 's"
    ),
}
# So a rule needs only one person of a verb, and one spelling.
ALSO_READ_AS = _pairs(
    "am are r 'm 're: is, were: was, have 've: has, do: does, 's: is has, 'll: will, "
    "'d: would had, an: a, u ya: you, ur: your, wot wat wht: what, shld: should, "
    "cld: could, em: them, tho: though, til till: until, cos coz cuz bc: because, "
    "okay: ok, ppl: people, pts: points, max: maximum, min: minimum, anybody: anyone, "
    "somebody: someone, everybody: everyone, which: what, less: fewer, least: fewest, "
    "rn: now, n &: and, w: with, cards: card, points: point, ranks: rank, numbers: number, "
    "around: round"
)
AUXILIARIES = frozenset(
    [
        "is",
        "was",
        "has",
        "had",
        "does",
        "did",
        "can",
        "could",
        "may",
        "might",
        "must",
        "will",
        "would",
        "shall",
        "should",
        "need",
    ]
)
ABOUT_THE_TRUTH = frozenset(("really", "actually", "honestly", "truly", "genuinely", "put", "laid"))
ABOUT_NOW = frozenset(["now", "here", "still", "this", "these", "those", "yet", "moment", "point"])

# These change the meaning of no question, wherever they stand.
_EMPTY = lexicon.WORDS["FILLER"] | listed(
    "bruh, ngl, tbh, welp, k, real quick, hypothetically, as usual, pray, anyways, "
    "regardless of that, genuinely, truly, kindly, even, actually, still, now, right now, "
    "just now, here, then, too, as well, instead, again, yet, exactly, currently, "
    "at the moment, at this point, at present, so far, from here, at all, simply, "
    "literally, legally, technically, honestly, seriously, basically, officially, "
    "properly, straight, straight up, lmao, omg, bro, dude, mate, guys, yo, btw, pls, plz, "
    "ref, sorry, wait, hang on, hold on, quick question, question, tonight, today, "
    "regardless, in this game, in this one, for this one, in our game, by the rules, "
    "under the rules, according to the rules, with these rules, in that case, in fact, "
    "in the end, after all, altogether, in total, in all, for sure, of course, by the way, "
    "all along, poor, little"
)

_FINE = listed(
    "chill, above board, doable, approved, allowed, ok, alright, all right, fine, legal, "
    "legit, permitted, valid, acceptable, possible, playable, within the rules, "
    "in the rules, an option, fair game, fair, good, cool, kosher, in order, a legal move, "
    "a legal claim, a legal play, a valid claim, a valid move, a valid play, "
    "a legal thing to say, an allowed move, a thing, close enough, open, available"
)
_BARRED = listed(
    "banned, forbidden, illegal, barred, prohibited, against the rules, off limits, "
    "disallowed, invalid, blocked, stopped, ruled out, an illegal move, an illegal claim, "
    "a problem, over the limit, too many, breaking the rules, breaking a rule, "
    "breaking any rule, breaking any rules, against any rule, out of order"
)

WORDS: Mapping[str, Mapping[str, object]] = {
    **lexicon.WORDS,
    "EMPTY": _EMPTY,
    # Joining
    "STOP": listed("., ;, ?, !, :, -, —, …, (, )") | {",": True},
    "LINK": listed("and, but, so, then, plus"),
    "IF": listed(
        "if, assuming, supposing, when, once, after, provided, in case, as soon as, if say"
    ),
    "SUPPOSE": listed(
        "say, let 's say, say that, suppose, suppose that, assume, imagine, what if, what about if"
    ),
    "THOUGH": listed(
        "even though, though, although, even if, even when, because, since, as, now that, now, "
        "given, given that, seeing as, while, when, after, considering, now when"
    ),
    # People
    "PERSON": {
        **{word: word for word in ("he", "she", "they", "i", "anyone", "everyone", "nobody")},
        **listed("him, himself", "he"),
        **listed("her, herself", "she"),
        **listed("me", "i"),
        **listed("you, we, us, someone, people, a player, players, a person, one", "you"),
        **listed("any of us, any player, anyone at the table, anyone else", "anyone"),
        **listed("no one, no - one, noone, none of us, nobody else", "nobody"),
        **listed(
            "we all, we has all, all of us, all four of us, all three of us, they all, "
            "everyone else, each of us, we each",
            "everyone",
        ),
        **listed("each player, each person, every player, you each, all the others", "everyone"),
        **listed("the next player, the next person, whoever is next, the leader", "next"),
        **listed("the first player, the starting player, the first person", "next"),
    },
    "OWNER": {"his": "he", "her": "she", "their": "they", "my": "i", "your": "you", "our": "you"},
    "WHO": listed(
        "who, whom, what of us, what player, what one of us, what of them, what person, who of us"
    ),
    "WHOSE": listed("whose, who 's"),
    "SELF": listed("himself, herself, themselves, themself, myself, yourself"),
    # Moods
    "FINE": _FINE,
    "BARRED": _BARRED,
    "FREE": listed(
        "allowed, permitted, able, entitled, free, ok, alright, all right, good, fine, "
        "in time, within his rights, within her rights, clear, eligible"
    ),
    "BOUND": listed("meant, supposed, forced, obliged, required, obligated, due, expected"),
    "THINKS": verbs("think, reckon, say, claim, insist, swear, suspect, argue, feel")
    | listed("is sure, is convinced, is certain, is positive, is adamant"),
    # Cards
    "A_RANK": listed("rank, number, card, value, suit, one, face value"),
    "THOSE": listed("the, those, these, that, this"),
    "ORDINAL": {
        word: place
        for place, words in enumerate(("first 1 st", "second 2 nd", "third 3 rd", "fourth 4 th"), 1)
        for word in words.split(" ", 1)
    },
    "MOST": listed("most, maximum, biggest, largest, highest, limit, cap, upper limit", "most")
    | listed("fewest, minimum, smallest, lowest", "fewest"),
    "BOUNDED": {
        **listed("more than, over", "over"),
        **listed("fewer than, under", "under"),
        **listed("at least, at fewest, a minimum of", "at least"),
        **listed("at most, up to, a maximum of, no more than", "at most"),
    },
    "MIDDLE": listed(
        "the pile, pile, the middle, the stack, the centre, the center, the heap, the pot, "
        "the centre pile, the center pile, the middle pile, the discard pile, that pile, "
        "this pile"
    ),
    "STOCK": listed("the stock, the draw pile, the stock pile, the stockpile, the draw deck"),
    "DECK": listed("deck, decks, pack, packs"),
    "AT_ONCE": listed(
        "every go, every play, every time, at once, at a time, in one go, in a go, "
        "in one turn, in a turn, per turn, per go, a turn, a go, each turn, each go, "
        "on a turn, on one turn, in a single turn, together, per play, in one play, "
        "in one claim, in one move, every turn, at one time, at the same time, per claim"
    ),
    "TOGETHER": listed(
        "together, at once, at the same time, at the exact same time, at the same moment, "
        "simultaneously, at the same instant, at the exact same moment, in a dead heat"
    ),
    # Deeds
    "PUTS_DOWN": lexicon.WORDS["LAYS"]
    | verbs(
        "offer, drop, dump, lob, lay on, whack, use, name, pick, choose, try, slide, slip in, enter"
    ),
    "GOES_TO": verbs(
        "switch it up to, go down again to, hop to, come down to, step up to, step down to, "
        "follow on with, go, go to, go up to, go down to, go back to, go back down to, "
        "go back up to, go round to, go on to, switch to, change to, change it to, "
        "switch it to, jump to, jump up to, move to, move up to, move on to, move it up to, "
        "move down to, drop to, drop down to, drop back to, skip to, loop round to, "
        "loop back to, wrap to, wrap round to, wrap back to, stay on, stay with, stay at, "
        "stick with, stick to, stick on, repeat, match, do, carry on with, continue with, "
        "keep to, keep it on, take it to, take it up to, return to, get by with, "
        "get away with, bump it to, bump it up to, keep going with, pick from, choose from"
    ),
    "LEADS": verbs(
        "lead, lead off, start, start off, start us off, begin, open, kick off, kick us off, "
        "kick things off, restart, start over, start fresh, go first, play first, "
        "start things off"
    ),
    "SKIPS": lexicon.WORDS["PASSES"]
    | verbs("skip, sit this one out, sit this turn out, sit out a turn, miss a turn, miss a go"),
    "DITCHES": lexicon.WORDS["DISCARDS"]
    | verbs("get rid of, toss out, toss, take out, lay aside, put out, clear, shed"),
    "TAKES": lexicon.WORDS["PICKS_UP"] | verbs("take back, pick back up, take up"),
    "IS_LEFT_WITH": verbs("get, end up with, get stuck with, get lumbered with, get landed with")
    | listed("is stuck with, is left with, is lumbered with"),
    "HOLDS": listed("has, has got, got, is holding, holding, holds, hold, is sitting on")
    | verbs("end up with, end up holding, wind up with"),
    "TURNS_UP": verbs("turn over, flip, flip over, turn up, show, reveal"),
    # Remarks that have no bearing on the game. One needs a word of SMALL_TALK.
    "SMALL_TALK": listed(
        "dithering, deciding, thinking, hesitating, stalling, waiting, staring, straight face, "
        "nearly bedtime, last orders, swearing, showed up, short, shorter, faster, quicker, "
        "longer, harder, easier, simple, fair, fairer, chaos, spice, interesting, "
        "take the mick, eating, cooking, kettle, oven, laundry, homework, bed, bedtime, "
        "school night, work, meeting, class, lab, bus, train, taxi, dog, cat, baby, tv, telly, "
        "music, noise, airpods, headphones, glasses, sofa, couch, floor, room, cake, biscuits, "
        "sandwich, ramen, soup, nachos, popcorn, water, cup, mug, refill, vending machine, "
        "fridge, busy, late, slow, sleepy, hungry, thirsty, brain, fried, trash, garbage, "
        "junk, lame, muppet, idiot, sod, pain, nuisance, grinning, smirking, giggling, "
        "blushing, whining, whinging, grumbling, yelling, screaming, fuming, gutted, chuffed, "
        "sick, fed up, cba, asking for a friend, kidding, joking, told you, knew it, typical, "
        "phew, yikes, oof, argh, damn, oh no, bless, silly me, reminder, sanity check, "
        "double check, settle this, settle a bet, disagree, agree, discussing, following, "
        "keeping up, attention, away from the table, email, emails, boss, office, desk, "
        "lost track, lost count, lost, confused, distracted, forgot, forget, zoned out, "
        "spaced out, missed it, missed that, listening, looking, watching, paying attention, "
        "remember, remind, drink, drinks, beer, pint, wine, tea, coffee, snack, snacks, "
        "crisps, chips, pizza, food, dinner, lunch, bar, loo, toilet, bathroom, kitchen, door, "
        "phone, texting, talking, chatting, arguing, argument, dispute, settle, debate, fight, "
        "fighting, shouting, sulking, crying, moaning, complaining, laughing, furious, angry, "
        "upset, annoyed, mad, salty, grumpy, smug, tired, bored, drunk, tipsy, impatient, "
        "hurry, rush, new, beginner, curious, wondering, checking, check, clear, sure, unsure, "
        "idea, clue, help, thanks, thank, cheers, ugh, oops, ouch, nice, great, weird, odd, "
        "silly, crazy, ridiculous, wild, awful, terrible, rubbish, hate, love, laugh, joke, "
        "fun, suspicious, sus, dodgy, fishy, smells a rat, fair and square, fine, fair enough, "
        "honestly, come on, right, good, brilliant, mess, shambles, sake, god, asking, "
        "wants to know, nothing fits, nothing that fits, nothing close, nothing useful, "
        "nothing good, stuck, desperate, quick"
    ),
    # What someone wants or thinks changes nothing, so any known words may follow one of these,
    # other than those that set a condition, a time or a game.
    "ATTITUDE": listed(
        "wants, wanted, would like, would rather, fancies, thinks, reckons, hopes, is hoping, "
        "is asking, is wondering, is planning, is deciding, is itching, is dying, "
        "is weighing up, is scared, is tempted, is sure, is worried, is daring, is egging, "
        "is moaning, is counting, is thinking, is considering, is keen, is desperate, says he, "
        "says she, says his, says her, says it, says that, says they, says you, insists, "
        "swears"
    ),
    "BEARING": listed(
        "if, unless, when, once, not, never, no, except, and, but, so, or, last, next, second, "
        "before, after, week, yesterday, game, rule, rules, version, instead, leave, leaves, "
        "quit, home, who, what, how, can, does"
    ),
    "CHATTER": listed(
        "grabbing, taking, answering, putting, bringing, sorting, fetching, refilling, "
        "pouring, gone, going, go, from, out, off, up, down, here, again, too, much, way, "
        "still, always, says, can, will, him, them, their, an, more, bit, little, real, "
        "really, i, we, he, she, they, it, that, this, you, me, us, my, his, her, our, your, "
        "everyone, nobody, is, was, has, had, been, being, be, does, did, got, get, getting, "
        "making, having, eating, went, not, no, a, the, at, in, on, to, of, for, with, about, "
        "all, very, bit of, quite, pretty, completely, so, some, there, keeps, looks, sounds, "
        "seems, feels, what, hand, cards, back, over, like, kind of, super, big, let 's, and"
    ),
    # A forfeit is a deed or a thing owed, and has no word of play in it.
    "FORFEITS": verbs(
        "apologise, apologize, confess, bake, walk, speak, perform, donate, shuffle, do, make, "
        "buy, drink, take, sing, pay, wash, wear, put, owe, fetch, tidy, clean, cook, dance, "
        "get, eat, down, chug, tell, bring, order, clear, pour, run, finish, give, host"
    ),
    "LEADS_UP": listed("you, they, it, 's, is, to, has, means"),
    "OWED": listed(
        "drink, shot, sip, dare, jar, pint, beer, ups, pushups, fine, p, £, $, €, quid, pound, "
        "pounds, dollar, dollars, cents, euro, euros, buck, bucks, pence, chores, dishes, "
        "song"
    ),
    "OF_PLAY": listed(
        "card, pile, point, turn, go, rank, claim, call, calls, lead, leads, deal, deals, "
        "start, starts, play, plays, game, hand, times, pass, lie, if, unless, not, never, no, "
        "only, nothing, caught, first, last, minus, twice, but, except, when, lot, them, "
        "everything, stack, half, extra, back, score, double, away, again, out of"
    ),
    # Beside the few words that name a house rule, these say nothing.
    "LOOSE": _EMPTY
    | listed(
        "automatically, normally, usually, was, some, his, her, me, my, just, those, these, "
        "then, a, the, of, to, in, into, on, at, for, with, from, by, as, it, its, that, this, "
        "them, they, their, you, your, we, our, us, ours, people, players, player, person, "
        "someone, is, be, being, been, has, does, will, would, get, gets, got, getting, there, "
        "card, game, games, turn, turns, go, goes, time, always, whole, off, who, 's, let 's, "
        "rule, rules, house, family, way, thing, play, plays, playing, use, uses, using, make, "
        "makes, means, should, going, lot, actual, very, ta, thanks"
    )
    | {",": True, ".": True, ":": True, "-": True, ";": True},
}
