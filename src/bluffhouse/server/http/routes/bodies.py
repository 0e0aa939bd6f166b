"""The form of each request's body."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from bluffhouse.core import names
from bluffhouse.server.tables.table import GRACE


def _line(text: str) -> str:
    if line := names.line(text):
        return line
    raise ValueError("must not be empty")


Word = Annotated[str, Field(max_length=100)]
Name = Annotated[str, Field(max_length=names.LONGEST), AfterValidator(_line)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Tokens = Annotated[list[Word], Field(max_length=64)]
Clock = Annotated[float, Field(gt=0, le=7 * 24 * 3600)]
Grace = Annotated[Clock, Field(ge=GRACE)]
Pace = Annotated[float, Field(ge=0, le=10)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Body):
    game: Word
    seats: list[Word] = Field(max_length=16)
    rules: dict[str, object] | None = None
    clock: Clock | None = None
    grace: Grace = GRACE
    pace: Pace = 0
    wait: bool = False


class Setup(Body):
    players: Count
    rules: dict[str, object]


class TableChanges(Body):
    """Only the keys that are sent change. A `clock` of null takes the clock away."""

    version: Count | None = None
    game: Word | None = None
    rules: dict[str, object] | None = None
    seats: Annotated[list[Word | Count], Field(max_length=16)] | None = None
    dismiss: Count | None = None
    leader: Count | Literal["lots"] | None = None
    clock: Clock | None = None
    grace: Grace = GRACE
    pace: Pace = 0
    skip: bool = False
    chat: bool = True


class NewSeat(Body):
    name: Name
    invite: Word
    portrait: Word | None = None
    stand_by: bool = False
    beside: Tokens = []


class SeatChanges(Body):
    ready: bool | None = None
    hints: bool | None = None
    stand_in: Literal[False] | None = None
    resigned: Literal[True] | None = None
    name: Name | None = None
    portrait: Word | None = None


class StandIn(Body):
    seat: Count


class Handover(Body):
    code: Word
    beside: Tokens = []


class Return(Body):
    player: Count
    invite: Word


class NewMove(Body):
    move: Word
    turn: Count
    hinted: bool = False


class NewRemark(Body):
    claim: Word | None = None
    text: Annotated[str, Field(max_length=200), AfterValidator(_line)] | None = None

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if (self.claim is None) == (self.text is None):
            raise ValueError("give either claim or text")
        return self


class Answer(Body):
    is_right: bool


class Link(Body):
    url: str = Field(max_length=500)


class Hello(BaseModel):
    """A socket's first frame."""

    token: Word | None = None
