"""The basic English in which cues are written: each of its words, and what else is said for it.

Endings like -s, -ed and -ing are taken off before a word is looked up, and the longest phrase wins.
"""

SYNONYMS = {
    "": "the, a, an, just, even, some, of course, please, exactly, simply, basically, like, ever, "
    "right now, at the moment, currently, at all, very, here, also, too, as well, now, yet, "
    "actually allowed, at this point, by the way, own, though, anyway, lost track, normal, "
    "ordinary, standard, regardless, afterwards, totally, completely, sorry, hey, um, well",
    # Joints, at which clauses are cut
    "if": "if, suppose, supposing, assume, imagine, what if, lets say, let 's say, provided, "
    "as long as, so long as, in case, hypothetically, pretend",
    "when": "when, while",
    "because": (
        "because, cos, cause, since, given, seeing as, even though, although, even tho, tho, "
        "even if, now that"
    ),
    "after": "after, once, straight after, right after, come after, go after, next after",
    "until": "until, till, til, up until, right up until",
    "right?": "correct ?, yeah ?, yes ?, right ?, no ?, innit, surely, isnt that right",
    # Asking
    "who": "who, whom, which of us, which player, which person, which one of us, which of them",
    "who be": "whose, whos, whoever 's",
    "what": "tell me the, remind me the, what, which, wat, whats, where",
    "how-many": "how many, how much, how big, how large, what size, what number of, how few, up to "
    "how many, "
    "how high, how tall, how deep",
    "be": "r, is, are, was, were, am, 's, 're, been, being, will be, 'll be",
    "not be": "isnt, arent, wasnt, werent, aint, is not, are not, was not, were not, 's not",
    "it be": "its, thats",
    "be it": (
        "is it true that, is it right that, is it the case that, am i right that, is it correct "
        "that, am i right in thinking, is it true"
    ),
    "there be": "theres",
    "i be": "im",
    "he be": "hes, shes, theyre",
    "do": "do, does, did, done",
    "will": "will, would, 'll, 'd, shall, going to, gonna, about to, want to, wanna, "
    "would like to, 'd like to, try to, fancy playing",
    "have": "have, has, had, 've, got, have got, has got, 've got, 's got, hold, held, ive, "
    "sit on, sat on, end up with, left with",
    "not": "not, no, never, dont, doesnt, didnt, do not, does not, did not, wont, wouldnt",
    "not have": "havent, hasnt, hadnt, havent got, hasnt got",
    "nobody": "nobody, no one, noone, none of us",
    "may": "has the right to, have the right to, right for, enough, legit, be good, have the "
    "option, get away with it, can, could, may, might, allow, permit, permitted, legal, "
    "legally, ok, okay, alright, "
    "all right, fine, entitled, able, within his rights, within her rights, within my rights, "
    "within the rules, get to, free to, valid, acceptable, fair game, let, an option, eligible, "
    "permissible, kosher, in time, time to, open to, a legal move, in the rules, a thing, work for",
    "not may": "can never, may never, cant, cannot, can not, couldnt, may not, mustnt, illegal, "
    "forbidden, forbid, ban, "
    "barred, prohibit, against the rules, against the rule, against our rules, break a rule, "
    "break the rules, break any rules, break any rule, broke a rule, broke the rules, broken a "
    "rule, a problem, "
    "any problem, wrong to, anything wrong, something wrong, anything stop, anything to stop, "
    "what 's stop, prevent, off limits, too late, disallowed, out of order, rule against, "
    "rule violation, an offence, ruled out, wrong for, stop him, stop her, stop me, not on, 's "
    "not on, stopped from, over the limit, above the limit, over the maximum, no good, too many, "
    "too few, a no no, invalid, out of bounds, no longer allowed, "
    "missed my chance, missed his chance, missed her chance, missed the chance, locked out",
    "must": "shud, must, have to, has to, had to, got to, have got to, has got to, 've got to, 's "
    "got to, "
    "gotta, need, force, oblige, require, stuck with, stuck on, supposed to, meant to, should, "
    "compulsory, mandatory, expected to, due to",
    "think": "think, thought, reckon, suspect, insist, swear, feel, know, knew, wonder, bet he",
    # People and things
    "i": "i, me, my, myself, mine",
    "you": "you, u, your, we, us, our, someone, somebody, a player, youre, ur",
    "rest": "the rest of",
    "everyone": "everyone, everybody, we all, they all, all of us, everyone else, everybody else, "
    "the rest, the others, all the others, each player, every player",
    "he": "he, she, they, his, their",
    "him": "him, her",
    "self": "himself, herself, yourself, themselves, his own, her own, my own, your own, their own",
    "it": "it, that, this, these, those, them",
    "player": "player, person, people",
    "card": "card",
    "discard it": "back in the box, in the box",
    "card play": "cards go down, card goes down",
    "deck": "deck, pack",
    "rank": "rank, number, value",
    "hand": "hand",
    "pile": "pile, stack, middle, centre, center, heap, the lot, that lot, whole lot",
    "set": "set, four of a kind, 4 of a kind, of a kind, quads, all four, all 4, all eight, all 8",
    "royal": "royal, face card, picture card, court card, picture",
    "point": "point, pts, score, worth",
    "game": "game, match is",
    "turn": "turn, my go, his go, her go, your go, their go, 's go, a go, each go, per go, one go",
    "again": "again, another go, another turn, another time",
    "early": "out of turn, out of order of play, not my turn, not my go, isnt my turn, isnt my go, "
    "not his turn, not her turn, not your turn, not their turn, isnt his turn, isnt her turn, "
    "isnt your turn, not your go, not his go, not her go, isnt his go, isnt her go, jump in, "
    "cut in, butt in, steal, stole, nick, pinch, jump the queue",
    "anytime": "any time, anytime, whenever, at any point, at any stage, any moment, any point",
    "together": "tie, tied, together, at once, at the same time, same moment, same time, "
    "simultaneously, "
    "dead heat, both, in one go",
    # Deeds
    "play": (
        "take her go, take his go, take her turn, take his turn, add, play, put, lay, laid, "
        "throw, threw, chuck, place, toss, slap, drop, stick, bung, follow that with, "
        "follow it with, follow those with, go with, go for, went with, come back with, "
        "follow with, answer with, respond with, playable, get away with, switch to, change to, "
        "move to, move on to, jump to, carry on with, go to"
    ),
    "say": "say, said, claim, announce, declare, name, claimable, call out a",
    "lead": (
        "open on, start on, lead on, lead, led, start, begin, began, open, kick off, "
        "kick things off, go first, went first, goes first, play first, leader, starter, restart, "
        "opener, first go, first turn"
    ),
    "go": "go, goes, went, gone, carry on, continue",
    "sneak": "sneak, snuck, slip, slide, slid, palm, smuggle, tuck",
    "pass": "pass, skip, knock, miss a go, miss a turn, miss my go, miss my turn, sit out, "
    "sat out, "
    "sit this one out, sit this round out, miss your go, miss your turn, miss your next turn, "
    "miss your next go, not play anything",
    "call": "call, challenge, doubt, accuse, accusation, call out, shout cheat, yell cheat, "
    "say cheat, said cheat, call cheat, call bullshit, call bs, shout bullshit, say bullshit, "
    "shout bs, cry cheat, cried cheat, ne verish, call bluff, call the bluff, call liar, contest, "
    "not believe, dont believe, doesnt believe, doesnt trust, dont trust, didnt believe, "
    "yell bullshit, shout liar, shout it, say i doubt it, query",
    "caller": "caller, challenger, accuser, doubter",
    "shout": "shout, yell, cry, scream, holler",
    "catch": (
        "found lying, found bluffing, found cheating, catch, caught, bust, rumble, found out, "
        "nail, nab, spot, expose, catch out, caught out"
    ),
    "believe": "believe, trust, i believe, verish",
    "peek": "peek, peep, look at, have a look, had a look, take a look, sneak a look, sneaky look, "
    "sneak a peek, check, glance, look",
    "touch": "touch, hand on, finger on, fingers on, tap",
    "take": "take, took, taken, pick, pick up, pickup, eat, ate, collect, scoop, swallow, "
    "lumbered with, landed with, get stuck with, saddled with, grab",
    "choose": "choose, chose, choice, pick any, pick from, pick a, pick one, pick which, select, "
    "option, pick whatever, pick the rank, pick between",
    "discard": "discard, bin, ditch, throw away, throw out, throw them out, throw them away, "
    "chuck out, chuck away, chuck them out, chuck them away, put aside, set aside, lay aside, "
    "put them aside, set them aside, lay them aside, put away, remove, get rid of, got rid of, "
    "'s got rid of, has got rid of, "
    "dump, retire, shed, thrown out, thrown away, threw out, threw away, toss out, lay off",
    "burn": "burn, burnt",
    "hide": "hide, hid, hidden, sleeve, under the table, stash",
    "leave": "leave, left the game, left the table, quit, go home, went home, drop out, walk away, "
    "go to bed, give up and, walk out, walk off, storm off, had left, left right",
    "deal": "deal, dealt, dealer, dealing",
    "show": "show, shown, reveal, flip, turn over, turn up, turned over, turned up, flip over, "
    "face up",
    "really": "rly, really, actually, in fact, turn out, turn out to be, in reality, secretly",
    "lie": "lie, lying, liar, bluff, fib, cheat, cheater, fake, dishonest, bullshitting, porkies, "
    "false, untrue, full of it, made it up, bluffer, fibber",
    "honest": (
        "are good, were good, was good, were legit, are legit, was legit, honest, honestly, true, "
        "truth, truthful, tell the truth, told the truth, genuine, real, innocent, clean, "
        "for real, truthfully"
    ),
    "right": "right, correct, correctly, rightly, successful, successfully",
    "wrong": "wrong, wrongly, incorrect, incorrectly, mistaken, falsely, bad, false accusation, "
    "false call, fail, unsuccessful",
    "win": "win, won, winner, champion",
    "lose": "lose, lost, loser, losing",
    "foul": "foul",
    "keep": "keep, kept, stay, remain",
    "play 1": "put down one, lay down one, play down one, throw down one",
    "alike": "same number of, same amount, get the same number",
    "play same": "stay on the same, stick to the same, stick with the same",
    "keep play": "stay on, stick to, stick with, stick on, keep to",
    "end": "end, finish, stop, be over, is over, 's over, game over",
    # Which, and how many
    "higher": "higher, above, go up, goes up, move up, count up, upwards, ascending, one up, "
    "step up, up one, up by one, bigger, go higher, strictly up, upward",
    "lower": "lower, below, go down, goes down, move down, count down, downwards, descending, "
    "one down, drop to, back down, go back to, go back down, step down, down one, backwards, "
    "smaller, drop down to",
    "same": "same, repeat, match, identical",
    "nothing": "nothing, not count as anything, dont count as anything, doesnt count as anything",
    "anyone": (
        "not matter who, doesnt matter who, anyone, anybody, any player, anyone else, any of us"
    ),
    "whatever": "whatever, anything, any rank, any number you, any card you, any value, any suit, "
    "what he like, what she like, what you like, what they like, what i like, what you want, "
    "what he want, what she want, what i want, free choice, any old",
    "most": "most, max, maximum, limit, biggest, largest, cap, at most, tops, highest number, "
    "no more than, up to, not more than, upper limit",
    "fewest": "fewest, least, minimum, min, smallest, at least, lowest number, no fewer than, "
    "no less than, fewer than, less than",
    "extra": "extra, additional, spare, left out, leftover, left over, remainder, odd card",
    "all": "all, whole, entire, every, everything, altogether, in total, total, in all",
    "each": "each, apiece, per",
    "first": "first, 1 st",
    "second": "second, 2 nd, runner up",
    "third": "third, 3 rd",
    "fourth": "fourth, 4 th",
    "last": "last, final, previous, latest, most recent, bottom",
    "minus": "minus, dock, deduct, cost, subtract, negative, penalty, points off, point off, "
    "knock off, take off, penalise, penalize, lose a point",
    "wrap": "wrap, loop, circle, circular, cycle, roll over, wraparound, go round the corner, "
    "round the corner, back round to",
    "only next": (
        "unless you 're the next, unless you are the next, unless its your turn, unless it 's "
        "your turn"
    ),
    "only": "confined to, restricted to, limited to, only, solely, nothing but",
    "wild": "wild, wildcard",
    "all 4 joker": "all four jokers, all 4 jokers",
    **{
        word: word
        for word in (
            *("get", "wait", "count", "land", "matter", "work", "use", "mean", "come", "follow"),
            *("happen", "change", "move", "notice", "admit", "miss", "rule", "strip", "reset"),
            *("advance", "make", "copy", "step", "jump", "give", "round", "suit", "include"),
        )
    },
    # No option speaks of these.
    "beyond": "seconds, minute, timer, time limit, clock, half, double the, youngest, oldest, "
    "eldest, tallest, birthday, children, child, kid, kids, team, partner, in pairs, reverse, "
    "direction, anticlockwise, counterclockwise, swap, trade, exchange, times, twice, in a row, "
    "a game each, per game, calls a game, lives, strikes, silence, eye contact, instantly, "
    "instant win, doubled, above the table, of the night, phone, blindfold, "
    "left hand, host, guest, beginner, newcomer, best of, cards to the left, cards "
    "to the right",
}
