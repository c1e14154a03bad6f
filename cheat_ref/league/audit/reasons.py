"""Why a claim was a lie, in words that a player can check against the log."""

from cheat_ref.game.cards import JOKER, NUMBER_WORDS, card_face, claim_words, plural
from cheat_ref.league.audit.bounds import Bounds
from cheat_ref.league.audit.flow import Shortage
from cheat_ref.league.audit.history import History
from cheat_ref.league.audit.network import Batch
from cheat_ref.league.audit.record import Told
from cheat_ref.text import counted, joined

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
    lucky = " It was challenged, but the card turned up happened to match." if told.verdict else ""
    return f"{told.table.names[told.seat]} really put down {faces}.{lucky}"


def more_than_the_pack(told: Told) -> str | None:
    """The reason, if the whole game held too few such cards. This needs no history."""
    pack = told.table.pack
    copies = pack.claimable_copies if pack.by_suit else pack.copies(told.rank)
    left = copies if pack.by_suit else told.table.undiscarded(told.rank)
    wild = pack.jokers if pack.wild_jokers else 0
    if told.count <= left + wild:
        return None
    jokers = f" and {claim_words(wild, JOKER)}" if wild else ""
    if left == copies:
        return f"The pack has only {claim_words(copies, told.rank)}{jokers}."
    if left:
        return f"The discards had left only {claim_words(left, told.rank)}{jokers} in the game."
    but = f", and the pack has only {claim_words(wild, JOKER)}" if wild else ""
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
            return self._crowded_out(play)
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
        crowded = [index for index, most in shortage.limits if self._is_crowded(index, most)]
        return " ".join([text, *map(self._crowded_out, crowded[-2:])])

    def _too_few(
        self, total: int, limits: list[tuple[int, int]], needs: list[tuple[int, int]], left: int
    ) -> str:
        name, cards = self._name, self._cards(total)
        sources = [self._history.batches[index] for index, _ in limits]
        if [batch.role for batch in sources] == ["pack"]:
            text = f"The pack has {cards}"
        elif self._only_own_deal(sources, total):
            more = "none" if total == 0 else "no more"
            picked = f"can have picked up {more}" if self._had_gained() else "had picked up nothing"
            text = f"{name} was dealt {cards} and {picked}"
        elif not total:
            return f"{cards.capitalize()} can have reached {name} by then{self._whereabouts()}."
        else:
            text = f"Only {cards} can have come {name}'s way ({self._listed(limits)})"
        if not needs:
            return text + "."
        taken = total - left
        verb = "is" if taken == 1 else "are"
        return (
            f"{text}, and {_number(taken)} {verb} accounted for ({self._listed(needs)}), "
            f"which leaves {_number(left)} for this claim."
        )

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

    def _seen(self, batch: Batch) -> int:
        """How many fitting cards were seen in a batch, or vouched for by an honest verdict."""
        others = sum(batch.most) - sum(batch.most[kind] for kind in self._fitting)
        return max(sum(batch.least[kind] for kind in self._fitting), (batch.size or 0) - others)

    def _cards(self, count: int) -> str:
        """No 7s, one 7, two 7s or jokers."""
        rank, wild = self._told.rank, len(self._fitting) > 1
        words = claim_words(count, rank) if count else f"no {plural(rank)}"
        return words + ("" if not wild else " or joker" if count == 1 else " or jokers")

    def _listed(self, batches: list[tuple[int, int]]) -> str:
        if len(batches) > MOST_LISTED:
            rest = sum(count for _, count in batches[MOST_LISTED - 1 :])
            named = [self._term(*each) for each in batches[: MOST_LISTED - 1]]
            return joined([*named, f"{_number(rest)} more at other times"])
        return joined(self._term(*each) for each in batches)

    def _term(self, index: int, count: int) -> str:
        batch, number = self._history.batches[index], _number(count)
        if batch.role == "pack":
            return f"{number} in the pack"
        if batch.role == "stray":
            return f"{number} that a recount after claim {batch.claim} leaves in doubt"
        if count != self._seen(batch):
            return f"{number} among {self._batch_name(batch)}"
        who = "the pile" if batch.seat is None else self._history.names[batch.seat]
        if batch.role == "dealt":
            return f"{number} dealt to {who}"
        if batch.role == "discard":
            return f"{number} discarded by {who} {_when(batch)}"
        return f"{number} seen in {who}'s claim {batch.claim}"

    def _batch_name(self, batch: Batch) -> str:
        cards = "the cards" if batch.size is None else f"the {counted(batch.size, 'card')}"
        if batch.seat is None:
            return (
                f"{cards} {'that began the pile' if batch.role == 'dealt' else 'never seen again'}"
            )
        who = self._history.names[batch.seat]
        if batch.role == "dealt":
            return f"{cards} dealt to {who}"
        if batch.role == "play":
            caught = ", a lie" if batch.matching and not batch.matching[1] else ""
            return f"{cards} of {who}'s claim {batch.claim}{caught}"
        verb = {"pickup": "picked up", "discard": "discarded", "gift": "gave away"}
        return f"{cards} {who} {verb.get(batch.role, 'held')} {_when(batch)}"

    def _others(self, index: int) -> list[tuple[int, str]]:
        """The other kinds that a batch must have held."""
        held = zip(self._bounds.least[index], self._history.kinds, strict=True)
        return [each for kind, each in enumerate(held) if each[0] and kind not in self._fitting]

    def _is_crowded(self, index: int, most: int) -> bool:
        """Whether a batch's limit comes from what it was worked out, not seen, to hold."""
        batch, others = self._history.batches[index], sum(n for n, _ in self._others(index))
        unseen = self._bounds.least[index] != batch.least and sum(batch.most) > (batch.size or 0)
        return unseen and others > 0 and batch.size == most + others

    def _crowded_out(self, index: int) -> str:
        batch, others = self._history.batches[index], self._others(index)
        verb = "been" if sum(count for count, _ in others) == batch.size else "included"
        own = index == self._history.plays[self._told.number]
        subject = "this play" if own else self._batch_name(batch)
        cards = joined(claim_words(count, kind) for count, kind in others)
        return f"Going by the cards seen before and after, {subject} must have {verb} {cards}."


def _number(count: int) -> str:
    return "none" if not count else NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)


def _when(batch: Batch) -> str:
    return f"after claim {batch.claim}" if batch.claim else "at the start"
