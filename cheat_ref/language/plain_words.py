"""Telling an everyday word from a name, so that one never becomes a new player."""

import re

_LONGEST_SHORT_NAME = 3  # Jo and Sam are typed without their capitals, even beside Ann
_INFLECTED = re.compile(r"[a-z]{4,}(?:ed|ing)|[a-z]{5,}(?<![lr])ly")
# None of these is a likely name, so Will, May, Pat and the like are not here.
_EVERYDAY = frozenset(
    """
    about above after afternoon again against ago ahead all almost also am and another any anyone
    are as at away back bad badly barely be beat beaten beats because been before behind below
    best both bottom but by came can card cards caught champ champion cheat close come comes
    could day dealer deals dealt defeat defeats did didn't does don't down draw drawn draws each
    earlier early easily easy else end ends equal even evening everybody everyone except fair
    final finally finish finishes for friday friendly from game games get gets go goes gone good
    got had has have her here him his home how if in incl into is isn't it its joint just last
    late later league least left level lose loser losers loses loss lost match maybe me minus
    monday month more morning most much my myself never new next night no nobody none nor not now
    of off oh ok on once one only or other others our out over own place places play player
    players plays plus point points pts pub quit rematch rest result round rules runner said
    same saturday score scores season second shared she since so some someone still sunday than
    that the their them then there these they third this those though three thursday tie tied
    ties till time to today together tomorrow tonight too took top tuesday twice two under until
    up us versus very via victory vs was wasn't we wednesday week weekend went were what when
    where which while who whole win winner winners wins with without won worst yes yesterday yet
    you your xmas kids mon tue tues wed thu thur thurs fri sat
    """.split()  # noqa: SIM905
)


def is_plain_word(text: str, among_capitals: bool = False) -> bool:
    """Where the other names were given capitals, nearly any word without one is no name."""
    word = text.strip(".!?;()")
    if word in _EVERYDAY or _INFLECTED.fullmatch(word):
        return True
    return among_capitals and len(word) > _LONGEST_SHORT_NAME and bool(re.fullmatch("[a-z]+", word))
