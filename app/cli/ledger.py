"""`paiju ledger`: one entry for each call, and the standing after it."""

from __future__ import annotations

from collections.abc import Sequence
from threading import Event
from typing import TYPE_CHECKING, Any

from paiju.arguments import Flag
from paiju.cli.flags import JSON, RULE, Texts, given, is_value, position_flags, rule_options
from paiju.cli.layout import Lines, block, show
from paiju.cli.parser import Argument, command
from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _, listing, term
from paiju.games.text.values import read_name, tidy

if TYPE_CHECKING:
    from paiju.ledger.evening import Evening

_ACTIONS = ("new", "win", "kong", "draw", "undo", "show")
_OTHER_WORDS = {"荒庄": "draw", "黄庄": "draw"}
_DEALT_IN = ("点炮", "放炮", "放冲", "点")


def _row(entry: dict[str, Any]) -> Sequence[object]:
    if entry["event"] == "draw":
        what = _("drawn hand")
    elif entry["event"] == "kong":
        what = _("kong by {player}", player=entry["player"])
    elif entry["discarder"]:
        what = _("{player} wins off {discarder}", player=entry["player"], discarder=entry["discarder"])
    else:
        what = _("{player} wins by self-draw", player=entry["player"])
    figures = (f"{gain:+,} ({total:+,})" for gain, total in zip(entry["gains"], entry["totals"], strict=True))
    return entry["hand"], entry["dealer"], what, listing(entry["patterns"]), *figures


def _standing(standing: dict[str, Any]) -> Lines:
    header = _("no."), _("dealer"), "", _("patterns"), *standing["players"]
    totals = "", "", _("In all"), "", *(f"{total:+,}" for total in standing["totals"])
    yield from block([header, *map(_row, standing["entries"]), totals])
    for payment in standing["payments"]:
        yield _(
            "{payer} pays {payee}: {amount:,}",
            payer=payment["from"],
            payee=payment["to"],
            amount=payment["amount"],
        )
    if not standing["payments"]:
        yield _("Nobody owes anything.")
    yield _("Next is hand {hand}, and {dealer} deals.", hand=standing["hand"], dealer=standing["dealer"])
    if standing["round_wind"]:
        yield _("The round is {wind}.", wind=term(standing["round_wind"], "round_wind"))


def _parted(players: Sequence[str], word: str) -> list[str]:
    """Chinese puts no space between a name and what follows it, as in 小李自摸."""
    starts = [name for name in players if word.casefold().startswith(name.casefold())]
    name = max(starts, key=len, default="")
    rest = word[len(name) :]
    return [word] if not name or (rest and rest.isascii()) else [name, *filter(None, [rest])]


def _win_fields(evening: Evening, words: Sequence[str]) -> dict[str, Any]:
    """The winner comes first. Another player's name is the discarder, and the other words are patterns."""
    parts = [part for word in words for part in _parted(evening.players, tidy(word))]
    fields: dict[str, Any] = {"winner": parts[0]} if parts else {}
    for word in parts[1:]:
        if word in evening.players and "discarder" not in fields:
            fields["discarder"] = word
        elif word not in _DEALT_IN or "discarder" not in fields:
            fields.setdefault("patterns", []).append(word)
    return fields


def _enter(evening: Evening, action: str, words: Sequence[str], fields: dict[str, Any]) -> None:
    if action == "win":
        spoken = _win_fields(evening, words)
        for name in spoken.keys() & fields.keys():
            raise InputError(_("{name} is given twice; keep one.", name=term(name)))
        evening.win(spoken | fields)
    elif action == "kong":
        if len(words) != 2:
            raise InputError(_("name the player and the kind of kong, as in: kong Ann exposed"))
        _refuse_others((), fields)
        evening.kong(*words)
    else:
        dealer = fields.pop("dealer", None) if action == "draw" else None
        _refuse_others(words, fields)
        evening.draw(dealer) if action == "draw" else evening.undo()


def _refuse_others(words: Sequence[str], fields: dict[str, Any]) -> None:
    for word in (*words, *(f"--{name.replace('_', '-')}" for name in fields)):
        raise InputError(_("{word} does not go with this action. Leave it out.", word=quote(word)))


@command(
    _("Keep the score of an evening of mahjong at a real table."),
    Argument("FILE", _("The ledger, such as tonight.json.")),
    Argument(
        "ACTION",
        _(
            "new GAME; win WINNER [DISCARDER] [PATTERN...]; kong PLAYER KIND; draw; or undo. "
            "Without one, it shows the standing."
        ),
        is_optional=True,
        repeats=True,
    ),
    flags=[
        Flag(
            "--players", "A B ...", _("For new: the names, in order of play."), is_list=True, takes=is_value
        ),
        Flag("--stake", "AMOUNT", _("For new: what a point is worth, such as 0.5. By default 1.")),
        RULE,
        *position_flags(lambda spec: spec.score_fields),
        JSON,
    ],
    examples=[
        "ledger tonight.json new mahjong-qiqihar --players Ann Bo Cy Di --stake 0.5",
        "ledger tonight.json kong Cy concealed",
        "ledger tonight.json win Bo Di closed",
        "ledger tonight.json undo",
    ],
)
def ledger(stop: Event, file: str, *words: str, as_json: bool = False, **flags: Any) -> None:
    from paiju.ledger import files
    from paiju.ledger.evening import Evening

    word = words[0] if words else "show"
    action, rest = read_name("action", _OTHER_WORDS.get(word, word), _ACTIONS), words[1:]
    rules: Texts = flags.pop("rule", None) if action == "new" else None
    fields = given(flags)
    if action == "new":
        if not rest:
            raise InputError(_("name the game, as in: new mahjong-qiqihar"))
        terms = (fields.pop(name, None) for name in ("stake", "dealer"))
        evening = Evening.begun(rest[0], fields.pop("players", None), rule_options(rules), *terms)
        _refuse_others(rest[1:], fields)
        files.create(file, evening)
    elif action == "show":
        _refuse_others(rest, fields)
        evening = files.load(file)
    else:
        with files.changing(file) as evening:
            _enter(evening, action, rest, fields)
    show(evening.standing(), as_json, _standing)
