"""What a game declares: its options, fields and scoring. Nothing here imports numba."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from paiju.games.errors import InputError
from paiju.games.text.messages import _, term
from paiju.games.text.settings import Setting, read_settings
from paiju.games.text.values import (
    find_name,
    is_blank,
    read_fields,
    read_name,
)

_PRESET, _NO_PRESET = "preset", "standard"
_OPTION = "option"


@dataclass(frozen=True)
class Option(Setting[Any]):
    """A rule option."""

    context: ClassVar[str] = _OPTION


@dataclass(frozen=True)
class Fixed:
    """An option of the family that this game cannot change from its default."""

    option: Option
    reason: str


@dataclass(frozen=True)
class Field:
    """A part of a position: a key in files and requests, and a flag on the command line."""

    name: str
    help: str
    is_list: bool = False
    is_switch: bool = False
    """Its flag needs no value."""
    may_be_empty: bool = False
    """Empty text means "none". In any other field it is as if the field were left out."""


def read_given(what: str, given: object, known: Iterable[Field]) -> dict[str, Any]:
    """The known fields that say something. Forms and spreadsheets leave the others blank."""
    listed = tuple(known)
    fields = read_fields(what, given, dict.fromkeys(each.name for each in listed))
    kept = {each.name for each in listed if each.may_be_empty}
    return {name: value for name, value in fields.items() if name in kept or not is_blank(value)}


@dataclass(frozen=True)
class Scoring:
    """The numbers that an event needs beside the payoffs."""

    forfeit: int
    """What a side that forfeits pays in all. It must divide evenly among the seats of either side."""
    band_scale: float
    """What brings a deal's raw score, in stakes, to the size of the Swiss bands."""
    match_forfeit: int = 0
    """The forfeit of a whole match, in a game that has them."""
    match_band_scale: float = 10
    """What `band_scale` is for the total payoff of a match of the default length."""
    all_points: int = 0
    """Side 1's points if side 0 forfeits, in a game that counts points."""
    stake: int = 1
    """What an option multiplies every payoff by."""


@dataclass(frozen=True)
class GameSpec:
    name: str
    title: str
    game_class: str
    """`module:Class` of its `Game`, imported on first use."""
    options: tuple[Option, ...]
    view_fields: tuple[Field, ...]
    """What describes a position from one seat."""
    open_fields: tuple[Field, ...]
    """What describes a position with all cards face up. The first is always given."""
    deal_fields: tuple[str, ...]
    """What describes the cards of a deal. The first is a list with an entry for each seat."""
    first_side: str
    """What side 0 is called in a sentence."""
    roles: tuple[str, ...]
    """The name of each side."""
    scoring: Scoring
    notes_fields: tuple[Field, ...] = ()
    """What describes a whole game from one seat, for a review."""
    score_fields: tuple[Field, ...] = ()
    """What describes a result to the referee's `score`."""
    objective: str = "win"
    """What its players play for: the `win`, or the `score`."""
    points: str | None = None
    """What the game's `kernel.points` counts for side 1, if it has such a count."""
    incidents: tuple[str, ...] = ()
    """What may happen to a seat in a game, of which standings give the rates."""
    has_wall: bool = False
    """Whether there is luck after the deal, which `kernel.shuffle_wall` can draw anew."""
    deal_seat_fields: tuple[str, ...] = ()
    """Those of `deal_fields` that name a seat."""
    match_length_option: str | None = None
    """The option that gives the number of deals in a match, if one does."""
    sides_option: str | None = None
    """The option, as NAME=VALUE, that fixes the sides before the deal in a game that needs one for that."""
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Named sets of options. An option that is given beside a preset wins."""
    fixed: tuple[Fixed, ...] = ()
    conflict: Callable[[Mapping[str, Any]], str | None] | None = None
    """Given the value of every option, why they cannot hold together, if they cannot."""

    @property
    def is_for_score(self) -> bool:
        return self.objective == "score"

    @property
    def position_fields(self) -> tuple[Field, ...]:
        return tuple(dict.fromkeys(self.view_fields + self.open_fields))

    def read_position_fields(self, given: object) -> tuple[dict[str, Any], bool]:
        """The fields, and whether they are those of open hands."""
        fields = read_given(_("position field"), given, self.position_fields)
        if self.open_fields[0].name in fields:
            return read_given(_("field of an open-hand position"), fields, self.open_fields), True
        return read_given(_("field of a position from one seat"), fields, self.view_fields), False

    @property
    def listed_options(self) -> tuple[Option, ...]:
        preset = Option(
            _PRESET, _NO_PRESET, _("A named set of the options above."), (_NO_PRESET, *self.presets)
        )
        return (*self.options, preset) if self.presets else self.options

    def read_options(self, given: object) -> dict[str, Any]:
        """The value of every option. A preset is spelt out, so that what is stored does not depend on it."""
        fields = read_fields(
            _("rule option"),
            self._unfixed(given),
            [each.name for each in self.listed_options],
            context=_OPTION,
        )
        preset = read_name(_PRESET, fields.pop(_PRESET, _NO_PRESET), (_NO_PRESET, *self.presets))
        chosen = read_settings(_("rule option"), {**self.presets.get(preset, {}), **fields}, self.options)
        if self.conflict and (reason := self.conflict(chosen)):
            raise InputError(reason)
        return chosen

    def _unfixed(self, given: object) -> object:
        """Without the options that only repeat what the game fixes."""
        if not isinstance(given, Mapping):
            return given
        fixed = {each.option.name: each for each in self.fixed}
        for name, value in given.items():
            if value is not None and (found := find_name(name, fixed)):
                option = fixed[found].option
                if option.read(value) != option.default:
                    raise InputError(
                        _(
                            "{game} {reason}. Leave out the option {option}.",
                            game=term(self.name),
                            reason=fixed[found].reason,
                            option=option.shown_name,
                        )
                    )
        return {name: value for name, value in given.items() if find_name(name, fixed) is None}
