"""Why a claim was a lie, in words that a player can check against the log."""

from cheat_ref.audit.bounds import Bounds
from cheat_ref.audit.claim_facts import Told
from cheat_ref.audit.flow import Shortage
from cheat_ref.audit.history import History
from cheat_ref.audit.network import Batch, Kind
from cheat_ref.game.cards import JOKER, card_face, claim_words, number_word, plural
from cheat_ref.support.text import counted, joined

MOST_LISTED = 4


def really_played(told: Told) -> str | None:
    """The reason, if the cards that were put down are known and were not as claimed."""
    assert told.cards is not None
    fit = all(told.table.pack.matches(card, told.rank) for card in told.cards)
    if fit and len(told.cards) == told.count:
        return None
    faces = joined(map(card_face, told.cards))
    if len(told.cards) != told.count:
        faces = f"{counted(len(told.cards), 'card')}, not {told.count}: {faces}"
    lucky = " It was called, but the card turned up happened to match." if told.verdict else ""
    return f"{told.table.names[told.seat]} really put down {faces}.{lucky}"


def more_than_the_pack(told: Told) -> str | None:
    """The reason, if the whole game held too few such cards. This needs no history."""
    pack = told.table.pack
    copies = pack.claimable_copies if pack.by_suit else pack.copies(told.rank)
    left = copies if pack.by_suit else told.table.undiscarded(told.rank)
    wild = pack.wild_cards(told.rank)
    wilds = counted(wild, "wild card") if pack.wild_ranks else claim_words(wild, JOKER)
    if told.count <= left + wild:
        return None
    jokers = f" and {wilds}" if wild else ""
    if left == copies:
        return f"The deck has only {claim_words(copies, told.rank)}{jokers}."
    if left:
        return f"The discards had left only {claim_words(left, told.rank)}{jokers} in the game."
    but = f", and the deck has only {wilds}" if wild else ""
    return f"All the {plural(told.rank)} had been discarded{but}."


class Explainer:
    """Puts a shortage into words: where the cards could have come from, and where they went."""

    def __init__(self, history: History, bounds: Bounds, told: Told) -> None:
        self._history, self._bounds, self._told = history, bounds, told
        self._name = history.names[told.seat]
        self._fitting = history.fitting(told.rank)

    def reason(self, shortage: Shortage) -> str:
        told, play = self._told, self._history.plays[self._told.number]
        if shortage.limits and shortage.limits[0][0] == play:
            return self._inference([play], shortage) + self._next_sighting(play)
        limits = [limit for limit in shortage.limits if limit[1]]
        left = total = sum(most for _, most in limits)
        needs = []
        for index, least in sorted(shortage.needs, key=lambda need: -need[1]):
            if left >= told.count:  # say no more than the proof needs
                needs.append((index, least))
                left -= least
        if shortage.downstream:
            text = self._nowhere_to_go(total, limits, sorted(needs), left)
        else:
            text = self._too_few(total, limits, sorted(needs), left)
        used = {index for index, _ in shortage.limits + needs}
        inferred = [index for index in shortage.inferred if index in used]
        return f"{text} {self._inference(inferred, shortage)}" if inferred else text

    def _too_few(
        self, total: int, limits: list[tuple[int, int]], needs: list[tuple[int, int]], left: int
    ) -> str:
        name, cards = self._name, self._cards(total)
        sources = [self._history.batches[index] for index, _ in limits]
        if [batch.role for batch in sources] == ["pack"]:
            text = f"The deck has {cards}"
        elif self._only_own_deal(sources, total):
            more = "none" if total == 0 else "no more"
            picked = f"can have picked up {more}" if self._had_gained() else "had picked up nothing"
            text = f"{name} was dealt {cards} and {picked}"
        elif not total:
            return f"{cards.capitalize()} can have reached {name} by then{self._whereabouts()}."
        else:
            text = f"At most {cards} can have come {name}'s way ({self._listed(limits)})"
        if not needs:
            return text + "."
        taken = total - left
        verb = "was" if taken == 1 else "were"
        if len(needs) == 1:
            gone = f"{_number(taken)} {verb} {self._place(*needs[0])}"
        else:
            gone = f"{_number(taken)} {verb} needed elsewhere ({self._listed(needs)})"
        return f"{text}; {gone}, which leaves {_number(left)} for this claim."

    def _nowhere_to_go(
        self, total: int, limits: list[tuple[int, int]], needs: list[tuple[int, int]], left: int
    ) -> str:
        text = f"What later became of that pile leaves room for {self._cards(total)}"
        text += f" ({self._listed(limits)})" if limits else ""
        if not needs:
            return text + "."
        return (
            f"{text}, and {_number(total - left)} came from elsewhere ({self._listed(needs)}), "
            f"which leaves {_number(left)} for this claim."
        )

    def _own_deal(self) -> int | None:
        """How many fitting cards the claimant was dealt, if that hand was logged."""
        for batch in self._history.batches:
            if batch.role == "dealt" and batch.seat == self._told.seat:
                return self._seen(batch) if sum(batch.least) == batch.size else None
        return None

    def _only_own_deal(self, sources: list[Batch], total: int) -> bool:
        own = all(batch.role == "dealt" and batch.seat == self._told.seat for batch in sources)
        return own and self._own_deal() == total

    def _had_gained(self) -> bool:
        earlier = self._history.batches[: self._history.plays[self._told.number]]
        hands = {each.source for each in earlier if each.role == "hand" and self._is_own(each)}
        return any(each.role not in ("dealt", "hand") and each.target in hands for each in earlier)

    def _is_own(self, batch: Batch) -> bool:
        return batch.seat == self._told.seat

    def _whereabouts(self) -> str:
        """Where such cards were last seen, for a reader who wonders where they all were."""
        earlier = self._history.batches[: self._history.plays[self._told.number]]
        seen = [(index, self._seen(each)) for index, each in enumerate(earlier) if index]
        seen = [each for each in seen if each[1]][-2:]
        return f" (last seen: {self._listed(seen)})" if seen else ""

    def _seen(self, batch: Batch, kinds: list[Kind] | None = None) -> int:
        """How many fitting cards were seen in a batch, or vouched for by an honest verdict."""
        kinds = kinds or self._fitting
        others = sum(batch.most) - sum(batch.most[kind] for kind in kinds)
        return max(sum(batch.least[kind] for kind in kinds), (batch.size or 0) - others)

    def _cards(self, count: int) -> str:
        """No 7s, one 7, two 7s or jokers."""
        rank, wild = self._told.rank, len(self._fitting) > 1
        words = claim_words(count, rank) if count else f"no {plural(rank)}"
        if not wild:
            return words
        other = "wild card" if self._history.pack.wild_ranks else "joker"
        return f"{words} or {other}" if count == 1 else f"{words} or {other}s"

    def _listed(self, batches: list[tuple[int, int]]) -> str:
        terms = [f"{_number(count)} {self._place(index, count)}" for index, count in batches]
        if len(batches) > MOST_LISTED:
            rest = sum(count for _, count in batches[MOST_LISTED - 1 :])
            return joined([*terms[: MOST_LISTED - 1], f"{_number(rest)} at other times"])
        return joined(terms)

    def _place(self, index: int, count: int) -> str:
        """Where that many cards were: "dealt to Bo", "seen in Bo's claim 4"."""
        batch = self._history.batches[index]
        if batch.role == "pack":
            return "in the deck"
        if batch.role == "stray":
            return f"left in doubt by the recount {_when(batch)}"
        if count != self._seen(batch):
            return f"in {self._batch_name(batch)}"
        who = "the pile" if batch.seat is None else self._history.names[batch.seat]
        if batch.role == "dealt":
            return f"dealt to {who}"
        if batch.role == "discard":
            return f"discarded by {who} {_when(batch)}"
        return f"seen in {who}'s claim {batch.claim}"

    def _batch_name(self, batch: Batch) -> str:
        size = "" if batch.size is None else f"{batch.size}-card "
        if batch.seat is None:
            return f"the {size}starting pile" if batch.role == "dealt" else "the cards out of play"
        who = self._history.names[batch.seat]
        if batch.role == "dealt":
            return f"the {size}hand dealt to {who}"
        if batch.role == "play":
            what = "lie at claim" if batch.matching and not batch.matching[1] else "claim"
            return f"{who}'s {size}{what} {batch.claim}"
        return f"{who}'s {size}{batch.role} {_when(batch)}"

    def _inference(self, indexes: list[int], shortage: Shortage) -> str:
        """What some batches must have held, for the other ranks to add up."""
        needs = dict(shortage.needs)
        clauses = [self._must_have(index, needs.get(index)) for index in indexes[:MOST_LISTED]]
        more = "; and so on" if len(indexes) > MOST_LISTED else ""
        return f"Going by where the other cards were, {'; '.join(clauses)}{more}."

    def _next_sighting(self, play: int) -> str:
        """Where a card of the kind that this play must have held was next seen."""
        history = self._history
        kinds = [kind for kind, least in enumerate(self._bounds.least[play]) if least]
        for batch in history.batches[play + 1 :]:
            for kind in kinds:
                least = self._seen(batch, [kind]) if batch.role == "play" else 0
                if least and batch.seat is not None and kind not in self._fitting:
                    cards = claim_words(least, history.kinds[kind])
                    return f" {history.names[batch.seat]} showed {cards} at claim {batch.claim}."
        return ""

    def _must_have(self, index: int, needed: int | None) -> str:
        batch = self._history.batches[index]
        own = index == self._history.plays[self._told.number]
        subject = "this play" if own else self._batch_name(batch)
        if needed:
            return f"{subject} must have included {self._cards(needed)}"
        held = enumerate(zip(self._bounds.least[index], self._history.kinds, strict=True))
        others = [each for kind, each in held if each[0] and kind not in self._fitting]
        verb = "been" if sum(count for count, _ in others) == batch.size else "included"
        return f"{subject} must have {verb} {joined(claim_words(*each) for each in others)}"


def _number(count: int) -> str:
    return number_word(count) if count else "none"


def _when(batch: Batch) -> str:
    return f"after claim {batch.claim}" if batch.claim else "at the start"
