"""The points that a player's choices lost, turn after turn, in a size that does not grow."""

from typing import Annotated, Self

from msgspec import Meta, Struct

#: The level is named from so many of the latest turns.
RECENT_TURNS = 30
MOST_SPANS = 32
_DIGITS = 4

_Points = Annotated[float, Meta(ge=0, le=1e40)]


class History(Struct, frozen=True):
    """The unaided turns under one set of rules."""

    turns: Annotated[int, Meta(ge=0, le=10**15)] = 0
    spans: tuple[_Points, ...] = ()
    """The loss in each run of `span_length` turns, from the very first. The last run may be shorter."""
    recent: tuple[_Points, ...] = ()
    """The loss in each of the latest turns."""

    def __post_init__(self) -> None:
        lengths = -(-self.turns // self.span_length), min(self.turns, RECENT_TURNS)
        if (len(self.spans), len(self.recent)) != lengths:
            raise ValueError("the losses are not those of so many turns")

    @property
    def span_length(self) -> int:
        """It doubles whenever the turns would need more than `MOST_SPANS`."""
        return 1 << (max(self.turns - 1, 0) // MOST_SPANS).bit_length()

    def with_turn(self, loss: float) -> Self:
        spans = list(self.spans)
        if self.turns == MOST_SPANS * self.span_length:
            spans = [first + second for first, second in zip(spans[::2], spans[1::2], strict=True)]
        if self.turns % self.span_length == 0:
            spans.append(0.0)
        spans[-1] += loss
        recent = (*self.recent, round(loss, _DIGITS))[-RECENT_TURNS:]
        return type(self)(self.turns + 1, tuple(round(span, _DIGITS) for span in spans), recent)

    def means(self) -> list[tuple[int, int, float]]:
        """For each span: its first and last turn, counted from 1, and the mean loss in a turn."""
        length = self.span_length
        ends = [(start + 1, min(start + length, self.turns)) for start in range(0, self.turns, length)]
        return [
            (first, last, loss / (last - first + 1))
            for (first, last), loss in zip(ends, self.spans, strict=True)
        ]
