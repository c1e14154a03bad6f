"""The words that questions and wishes add to those of statements."""

from collections.abc import Mapping

from cheat_ref.language.speech import lexicon
from cheat_ref.language.speech.inflection import listed, verbs


def _pairs(text: str) -> dict[str, str]:
    """From `a b: c, d: e`, where a and b both give c."""
    pairs = (each.split(":") for each in text.split(","))
    return {word: meant.strip() for words, meant in pairs for word in words.split()}


_MODALS = ("can", "could", "may", "might", "must", "will", "would", "shall", "should", "need")
AUXILIARIES = frozenset(("is", "was", "has", "had", "does", "did", *_MODALS))
SPELT_OUT = {
    **{f"{verb}nt": f"{verb} not" for verb in ("is", "are", "was", "were", "has", "have", "had")},
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "must", "need")},
    **{f"{verb}nt": f"{verb} not" for verb in ("could", "would", "should")},
    **{f"{word}s": f"{word} 's" for word in ("he", "she", "it", "that", "there", "let")},
    **{f"{word}s": f"{word} 's" for word in ("who", "what", "how", "where", "whoever")},
    **{f"{word}s": f"{word} 's" for word in ("everyone", "everybody", "someone", "nobody")},
    **_pairs(
        "cant cannot: can not, wont: will not, aint: is not, im: i am, ive: i have, "
        "youre: you are, youve: you have, theyre: they are, weve: we have, dyou: do you, "
        "gonna: going to, wanna: want to, gotta: got to, wots: what 's"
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
ABOUT_THE_TRUTH = frozenset(("really", "actually", "honestly", "truly", "genuinely", "put", "laid"))
ABOUT_NOW = frozenset(["now", "here", "still", "this", "these", "those", "yet", "moment", "point"])

# These change the meaning of no question, wherever they stand.
_EMPTY = lexicon.WORDS["FILLER"] | listed(
    "according to the rules, actually, after all, again, all along, altogether, anyhow, "
    "anyways, as it stands, as normal, as things stand, as usual, as well, at all, "
    "at present, at the mo, at the moment, at this point, at this stage, basically, "
    "be honest, bro, bruh, btw, by the rules, by the way, currently, dude, even, exactly, "
    "for certain, for once, for sure, for this one, from here, genuinely, guys, hang on, "
    "here, hold on, honestly, hypothetically, in all, in fact, in our game, in that case, "
    "in the end, in the meantime, in theory, in this game, in this one, in total, instead, "
    "just checking, just now, k, kindly, legally, like normal, literally, little, lmao, "
    "mate, ngl, no matter what, now, of course, officially, omg, on earth, "
    "out of interest, perhaps, pls, plz, poor, possibly, pray, properly, question, quick, "
    "quick one, quick question, real quick, ref, regardless, regardless of that, "
    "right away, right here, right now, seriously, simply, so far, sorry, still, straight, "
    "straight away, straight up, strictly, strictly speaking, tbh, technically, the heck, "
    "the hell, then, this minute, to be clear, today, tonight, too, truly, "
    "under the rules, wait, welp, with these rules, yet, yet again, yo"
)


WORDS: Mapping[str, Mapping[str, object]] = {
    **lexicon.WORDS,
    "EMPTY": _EMPTY,
    # Joining
    "STOP": listed("., ;, ?, !, :, -, —, …, (, )") | {",": True},
    "LINK": listed("and, but, so, then, plus"),
    "IF": listed(
        "after, as soon as, assuming, if, if say, in case, once, provided, supposing, when"
    ),
    "SUPPOSE": listed(
        "assume, imagine, let 's say, say, say that, suppose, suppose that, what about if, what if"
    ),
    "THOUGH": listed(
        "after, although, as, because, considering, even if, even though, even when, given, "
        "given that, now, now that, now when, seeing as, since, though, when, while"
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
            "all four of us, all of us, all three of us, each of us, everyone else, they all, "
            "we all, we each, we has all",
            "everyone",
        ),
        **listed("each player, each person, every player, you each, all the others", "everyone"),
        **listed("the next player, the next person, whoever is next, the leader", "next"),
        **listed("the first player, the starting player, the first person", "next"),
    },
    "OWNER": {"his": "he", "her": "she", "their": "they", "my": "i", "your": "you", "our": "you"},
    "WHO": listed(
        "what of them, what of us, what one of us, what person, what player, who, who of us, whom"
    ),
    "WHOSE": listed("whose, who 's"),
    "SELF": listed("himself, herself, themselves, themself, myself, yourself"),
    # Moods
    "FINE": listed(
        "a fair claim, a fair move, a legal bid, a legal claim, a legal lead, a legal move, "
        "a legal play, a legal thing to say, a proper claim, a proper move, a thing, "
        "a valid claim, a valid move, a valid play, above board, acceptable, all good, "
        "all right, allowed, alright, an allowed move, an option, approved, available, chill, "
        "close enough, cool, doable, fair, fair game, fine, good, in bounds, in order, "
        "in the rules, kosher, lawful, legal, legit, ok, open, permissible, permitted, "
        "playable, possible, proper, valid, within the rules"
    ),
    "BARRED": listed(
        "a no - no, a no no, a problem, a violation, against any rule, against the rules, "
        "an illegal claim, an illegal move, an offence, banned, barred, blocked, "
        "breaking a rule, breaking any rule, breaking any rules, breaking the rules, "
        "disallowed, forbidden, illegal, invalid, off limits, out of bounds, out of order, "
        "outlawed, over the limit, prohibited, ruled out, stopped, too many, unlawful"
    ),
    "FREE": listed(
        "able, all right, allowed, alright, clear, eligible, entitled, fine, free, good, "
        "in time, ok, permitted, within her rights, within his rights"
    ),
    "BOUND": listed("meant, supposed, forced, obliged, required, obligated, due, expected"),
    "THINKS": verbs("think, reckon, say, claim, insist, swear, suspect, argue, feel")
    | listed("is sure, is convinced, is certain, is positive, is adamant"),
    # Cards
    "A_RANK": listed("rank, number, card, value, suit, one, face value"),
    "THOSE": listed("the, those, these, that, this"),
    "ORDINAL": {"first": 1, "second": 2, "third": 3, "fourth": 4}
    | {"1 st": 1, "2 nd": 2, "3 rd": 3, "4 th": 4},
    "MOST": listed("most, maximum, biggest, largest, highest, limit, cap, upper limit", "most")
    | listed("fewest, minimum, smallest, lowest", "fewest"),
    "BOUNDED": {
        **listed("more than, over", "over"),
        **listed("fewer than, under", "under"),
        **listed("at least, at fewest, a minimum of", "at least"),
        **listed("at most, up to, a maximum of, no more than", "at most"),
    },
    "MIDDLE": listed(
        "pile, that pile, the center, the center pile, the centre, the centre pile, "
        "the discard pile, the heap, the middle, the middle pile, the pile, the pot, "
        "the stack, this pile"
    ),
    "STOCK": listed("the stock, the draw pile, the stock pile, the stockpile, the draw deck"),
    "DECK": listed("deck, decks, pack, packs"),
    "AT_ONCE": listed(
        "a go, a turn, all at once, at a time, at once, at one shot, at one time, "
        "at the same time, each go, each turn, every go, every play, every time, every turn, "
        "in a go, in a single go, in a single turn, in a turn, in one claim, in one go, "
        "in one hit, in one lot, in one move, in one play, in one shot, in one turn, "
        "in the same go, in the same turn, on a turn, on one turn, on your go, on your turn, "
        "per claim, per go, per play, per turn, together"
    ),
    "TOGETHER": listed(
        "at once, at the exact same moment, at the exact same time, at the same instant, "
        "at the same moment, at the same time, in a dead heat, simultaneously, together"
    ),
    # Deeds
    "PUTS_DOWN": lexicon.WORDS["LAYS"]
    | verbs(
        "bang down, choose, drop, dump, enter, fire, lay on, lob, name, offer, pick, pile on, "
        "pop, present, slide, sling, slip in, smack down, submit, try, unload, use, whack, "
        "whack on"
    ),
    "GOES_TO": verbs(
        "bump it to, bump it up to, carry on with, change it to, change to, choose from, "
        "come down to, continue with, do, drop back to, drop down to, drop to, follow on with, "
        "get away with, get by with, go, go back down to, go back to, go back up to, "
        "go down again to, go down to, go on to, go round to, go to, go up to, hop to, "
        "jump to, jump up to, keep going with, keep it on, keep to, loop back to, "
        "loop round to, match, move down to, move it up to, move on to, move to, move up to, "
        "pick from, repeat, return to, skip to, stay at, stay on, stay with, step down to, "
        "step up to, stick on, stick to, stick with, switch it to, switch it up to, switch to, "
        "take it to, take it up to, wrap back to, wrap round to, wrap to"
    ),
    "LEADS": verbs(
        "begin, go first, kick off, kick things off, kick us off, lead, lead off, open, "
        "play first, restart, start, start fresh, start off, start over, start things off, "
        "start us off"
    ),
    "SKIPS": lexicon.WORDS["PASSES"]
    | verbs("miss a go, miss a turn, sit out a turn, sit this one out, sit this turn out, skip"),
    "DITCHES": lexicon.WORDS["DISCARDS"]
    | verbs(
        "chuck, clear, get rid of, junk, lay aside, lay off, put out, put to one side, scrap, "
        "shed, take out, take out of the game, throw, toss, toss out"
    ),
    "TAKES": lexicon.WORDS["PICKS_UP"] | verbs("take back, pick back up, take up"),
    "IS_LEFT_WITH": verbs("get, end up with, get stuck with, get lumbered with, get landed with")
    | listed("is stuck with, is left with, is lumbered with"),
    "HOLDS": listed("has, has got, got, is holding, holding, holds, hold, is sitting on")
    | verbs("end up with, end up holding, wind up with"),
    "TURNS_UP": verbs("turn over, flip, flip over, turn up, show, reveal"),
    # Remarks that have no bearing on the game. One needs a word of SMALL_TALK.
    "SMALL_TALK": listed(
        "ages, agree, airpods, angry, annoyed, apple, argh, arguing, argument, asking, "
        "asking for a friend, asleep, attention, awake, away from the table, awful, baby, bar, "
        "bathroom, battery, bed, bedtime, beer, beginner, biscuits, blank, bless, bless her, "
        "bless him, blinked, blush, blushing, bored, boss, bothered, bottle, bragging, brain, "
        "brave, bravo, breakfast, brilliant, brutal, budget, burger, bus, busy, cake, calm, "
        "calm down, cannot remember, canteen, cat, cba, chai, chaos, charger, chat, chatting, "
        "check, checking, cheeky, cheers, chewing, children, chips, chuffed, cider, class, "
        "clear, clue, coffee, coffees, coke, cold, come on, complaining, confused, cookies, "
        "cooking, cool, couch, coughing, crazy, crisps, crying, cup, curious, curry, damn, "
        "daydreaming, debate, deciding, delivery, desk, desperate, dessert, dinner, disagree, "
        "discussing, dishes, dispute, distracted, dithering, dodgy, dog, door, doorbell, "
        "double check, downstairs, drama, dramatic, drink, drinks, drunk, dumb question, ears, "
        "easier, eating, email, emails, evil, explain, eyes, fair, fair and square, "
        "fair enough, fair play, fairer, faster, fat, fed up, fight, fighting, fine, fishy, "
        "floor, following, food, football, forever, forget, forgot, fridge, fried, fries, "
        "fruit, fuming, fun, funny, furious, garbage, garden, get on with it, giggling, gin, "
        "glass, glasses, gloating, god, good, great, grin, grinning, grumbling, grumpy, "
        "guests, guilty look, gutted, had a few, half asleep, happy, harder, hate, head, "
        "headphones, help, hesitating, hiding, hilarious, homework, honest question, honestly, "
        "hot, huff, hungry, hurry, hurry up, ice, idea, idiot, impatient, interesting, joke, "
        "joking, juice, junk, keeping up, kettle, keyboard, kidding, kids, kitchen, knew it, "
        "lab, lame, laptop, last orders, late, laugh, laughing, laundry, learning, light, "
        "listening, longer, loo, looking, lost, lost count, lost the plot, lost track, loud, "
        "love, luck, lucky, lunch, mad, making tea, mean, meeting, memory, mess, message, "
        "microwave, miles away, milk, mind, missed it, missed that, moaning, mood, mouth full, "
        "mug, muppet, music, my foot, nachos, nap, napkin, nearly bedtime, nearly out, "
        "neighbours, nervous, never played before, new, newbie, news, nice, no clue, no idea, "
        "noise, nothing close, nothing fits, nothing good, nothing that fits, nothing useful, "
        "notification, nuisance, odd, office, oh no, okay then, on the way, on their way, oof, "
        "oops, ouch, outside, oven, pain, painful, patience, paying attention, petty, phew, "
        "phone, phone died, pint, pity, pizza, poker face, poor thing, popcorn, proud, "
        "pudding, quick, quicker, quiet, rain, ramen, ready, refill, relax, remember, remind, "
        "reminder, ridiculous, right, room, rough, rubbish, rude, rules question, rush, rusty, "
        "sad, sake, salt, salty, sandwich, sandwiches, sanity check, sat back down, savage, "
        "school night, screaming, screen, serious question, settle, settle a bet, settle this, "
        "shambles, shame, shifty, short, shorter, shouting, showed up, shush, sick, sigh, "
        "silly, silly me, silly question, simple, sleepy, slow, slowly, smells a rat, smile, "
        "smiling, smirking, smug, snack, snacks, sneaky, sneezing, sod, soda, sofa, soup, "
        "spaced out, spice, spilled, spilt, stalling, staring, straight face, strop, stuck, "
        "stupid question, sulk, sulking, supper, sure, sus, suspicious, swearing, sweating, "
        "tacos, take the mick, takeaway, talking, tantrum, taxi, tea, teaching, telly, "
        "terrible, text, texting, thank, thanks, thin, thinking, thirsty, tipsy, tired, toast, "
        "toilet, told you, train, trash, tv, typical, typing, typo, ugh, unlucky, unsure, "
        "upset, upstairs, vending machine, vodka, waiting, wants to know, washing up, "
        "watching, water, weather, weird, well done, whinging, whining, whisky, wild, window, "
        "wine, wondering, work, yawning, yelling, yikes, zoned out"
    ),
    # What someone wants or thinks changes nothing, so any known words may follow one of these,
    # other than those that set a condition, a time or a game.
    "ATTITUDE": listed(
        "fancies, feels, hates, hopes, insists, is asking, is considering, is counting, "
        "is curious, is daring, is deciding, is desperate, is dying, is egging, is eyeing, "
        "is eyeing up, is hoping, is itching, is keen, is moaning, is planning, is scared, "
        "is sure, is suspicious, is tempted, is thinking, is weighing up, is wondering, "
        "is worried, likes, loves, needs, reckons, says he, says her, says his, says it, "
        "says she, says that, says they, says you, suspects, swears, thinks, wanted, wants, "
        "wants to know, would like, would rather"
    ),
    "BEARING": listed(
        "after, and, before, but, can, does, except, game, home, how, if, instead, last, "
        "leave, leaves, never, next, no, not, once, or, quit, rule, rules, second, so, unless, "
        "version, week, what, when, who, yesterday"
    ),
    "MISHAP": listed(
        "accusation, bluff, blunder, business, catch, claim, disaster, drama, fiasco, go, lie, "
        "lot, mistake, move, nonsense, one, play, round, shambles, shout, turn"
    ),
    "CHATTER": listed(
        "'s, a, about, again, all, always, am, an, and, answering, any, as, at, back, be, "
        "been, being, big, bit, bit of, bringing, by, came, can, cards, come, completely, did, "
        "does, down, during, eating, ever, everyone, feel, feeling, feels, fetching, for, "
        "from, get, gets, getting, go, going, gone, got, grabbing, had, hand, hands, has, "
        "having, he, her, here, him, his, i, in, into, is, it, just, keep, keeping, keeps, "
        "kept, kind of, let 's, like, little, loads, look, looking, looks, lot, made, make, "
        "making, me, more, much, my, need, needs, no, nobody, not, of, off, on, only, our, "
        "out, over, own, pouring, pretty, putting, quite, real, really, refilling, says, "
        "seems, she, so, some, sorting, sounds, still, such, super, table, taking, than, that, "
        "the, their, them, there, they, thing, things, this, to, too, under, up, us, very, "
        "was, way, we, went, what, while, will, with, you, your"
    ),
    # A forfeit is a deed or a thing owed, and has no word of play in it.
    "FORFEITS": verbs(
        "apologise, apologize, bake, bark, bring, buy, carry, chug, clean, clear, confess, "
        "cook, dance, do, donate, down, drink, eat, empty, feed, fetch, finish, get, give, "
        "hoover, hop, host, imitate, make, order, owe, pay, perform, pour, put, read, recite, "
        "run, serve, shuffle, sing, speak, spin, sweep, take, tell, tidy, walk, wash, wear, "
        "wipe"
    ),
    "LEADS_UP": listed("you, they, it, 's, is, to, has, means"),
    "OWED": listed(
        "$, beer, buck, bucks, cents, chores, dare, dishes, dollar, dollars, drink, euro, "
        "euros, fine, jar, p, pence, pint, pound, pounds, pushups, quid, round, shot, sip, song, "
        "ups, £, €"
    ),
    "OF_PLAY": listed(
        "again, away, back, but, call, calls, card, caught, claim, deal, deals, double, "
        "everything, except, extra, first, game, go, half, hand, if, last, lead, leads, lie, "
        "lot, minus, never, no, not, nothing, only, out of, pass, pile, play, plays, point, "
        "rank, score, stack, start, starts, them, times, turn, twice, unless, when"
    ),
    # Beside the few words that name a house rule, these say nothing.
    "LOOSE": _EMPTY
    | listed(
        "'s, a, actual, always, as, at, automatically, be, been, being, by, card, does, "
        "family, for, from, game, games, get, gets, getting, go, goes, going, got, has, her, "
        "his, house, in, into, is, it, its, just, let 's, lot, make, makes, me, means, my, "
        "normally, of, off, on, our, ours, people, person, play, player, players, playing, "
        "plays, rule, rules, should, some, someone, ta, thanks, that, the, their, them, then, "
        "there, these, they, thing, this, those, time, to, turn, turns, us, use, uses, using, "
        "usually, very, was, way, we, who, whole, will, with, would, you, your"
    )
    | {",": True, ".": True, ":": True, "-": True, ";": True},
}
