"""The commands that play many games, and the one that takes a game out of their results."""

import logging
import re
from contextlib import suppress
from threading import Event
from typing import Any

import paiju
from paiju.arguments import Flag
from paiju.cli import event_display
from paiju.cli.bars import progress_bar
from paiju.cli.flags import GAME, JSON, RULE, SEED, THREADS, Texts, rule_options
from paiju.cli.layout import show
from paiju.cli.parser import Argument, command
from paiju.games.text.files import check_unused
from paiju.games.text.messages import _
from paiju.games.text.values import read_assignments, tidy

_MATCHES = Flag("--matches", help=_("Play whole matches in place of single deals."))
_HOW_TO_PLAY = (
    SEED,
    Flag("--move-seconds", "S", _("An outside bot's time for a move: by default 10.")),
    Flag("--keep-bots", help=_("Let a bot's process serve many games, and trust it to forget.")),
    Flag("--trace", help=_("Show all that bots are sent, answer and print.")),
    Flag("--jobs", "N", _("Games played at once: by default one for each core.")),
    Flag("--cluster", "ADDRESS", _("Play on the workers of this Dask scheduler.")),
)
_USUAL_DEALS = _("10,000, or 100 with a search, an outside bot or whole matches")

# Strategies may follow --sprt, so it takes only words that are numbers, bare or under their names.
_SPRT_VALUE = re.compile(r"(?:(?:elo[01]|alpha|beta)\s*=\s*|[-+\d.,; ]|(?<=\d)e)+", re.IGNORECASE)
_SPRT = Flag(
    "--sprt",
    "[elo0=0,elo1=10]",
    _("Stop once it is known whether the first beats the second."),
    takes=lambda word: bool(_SPRT_VALUE.fullmatch(tidy(word))),
    separator=",",
    bare="on",
)


def _start_trace(wanted: bool) -> None:
    if wanted:
        trace = logging.getLogger("paiju.bots")
        trace.setLevel(logging.DEBUG)
        trace.addHandler(logging.StreamHandler())


@command(
    _("Play strategies and your own bots against each other."),
    Argument("GAME|FILE", _("A game, or an event file in TOML.")),
    Argument(
        "STRATEGY",
        _("NAME, NAME:key=value,..., a parameter file, file.py:Class, cmd:COMMAND, or partners A+B."),
        is_optional=True,
        repeats=True,
    ),
    flags=[
        RULE,
        Flag(
            "--format",
            "NAME",
            _("round_robin (the default), gauntlet, swiss, knockout, fixed_deals or duplicate."),
        ),
        Flag(
            "--set",
            "NAME=VALUE",
            _("A setting of the format; repeat for more."),
            key="settings",
            is_list=True,
        ),
        Flag("--deals", "N", _("By default {usual_deals}.", usual_deals=_USUAL_DEALS)),
        Flag("--deal-file", "FILE", _("Take the cards from a CSV or JSON file.")),
        _MATCHES,
        _SPRT,
        Flag(
            "--metric",
            "NAME",
            _("win_rate or mean_score, for ratings and --sprt: by default as the game is played."),
        ),
        Flag(
            "--correct-luck",
            "NAME",
            _("rule or net: in mahjong, also give the score without the draws' luck."),
        ),
        *_HOW_TO_PLAY,
        Flag("--out", "DIR", _("A folder for every game and the report, to resume from.")),
        JSON,
    ],
    examples=[
        "tournament doudizhu rule random rule:danger_cards=8 --deals 10000 --out event",
        "tournament doudizhu bot.py:Bot rule --sprt elo0=0,elo1=20",
        "tournament shengji rule tuned teammate_aware always_beat --format swiss --set rounds=50",
        "tournament event.toml",
    ],
)
def tournament(
    stop: Event,
    game: str,
    *strategies: str,
    rule: Texts = None,
    settings: Texts = None,
    trace: bool = False,
    as_json: bool = False,
    **flags: Any,
) -> None:
    _start_trace(trace)
    flags |= {"options": rule_options(rule), "settings": read_assignments("setting", settings or [])}
    with progress_bar() as bar:
        result = paiju.tournament(game, list(strategies) or None, progress=bar, stop=stop, **flags)
    show(result, as_json, event_display.tournament)


@command(
    _("Tune parameters, and test the result on fresh deals."),
    GAME,
    Argument("STRATEGY", _("The strategy or bot to start from.")),
    flags=[
        Flag(
            "--param",
            "NAME[=VALUES]",
            _("6,8,10 or LOW..HIGH; repeat for more. By default all parameters."),
            is_list=True,
        ),
        Flag("--method", "NAME", _("grid, cmaes or tpe: by default a grid if it is small.")),
        Flag("--trials", "N", _("For cmaes and tpe: by default 30 a parameter, at least 60.")),
        Flag("--steps", "N", _("For a grid, the values in each range: by default 5.")),
        Flag("--against", "STRATEGY", _("By default the starting strategy.")),
        Flag("--metric", "NAME", _("win_rate or mean_score: by default as the game is played.")),
        RULE,
        Flag("--deals", "N", _("For each trial: by default {usual_deals}.", usual_deals=_USUAL_DEALS)),
        Flag("--confirm-deals", "N", _("Fresh deals at the end: by default five times as many.")),
        _MATCHES,
        *_HOW_TO_PLAY,
        Flag("--out", "PATH", _("A .json file or a folder, to resume from: by default tuned.json.")),
        JSON,
    ],
    examples=[
        "tune doudizhu rule --param danger_cards=2,6,10 --param block_rank=3..15",
        "tune doudizhu bot.py:Bot --against rule --trials 100",
    ],
)
def tune(
    stop: Event,
    game: str,
    strategy: str,
    param: Texts = None,
    rule: Texts = None,
    out: str = "",
    trace: bool = False,
    as_json: bool = False,
    **flags: Any,
) -> None:
    _start_trace(trace)
    params = read_assignments(
        "parameter", [item if "=" in tidy(item) else f"{item}=.." for item in param or []]
    )
    with progress_bar() as bar:
        flags |= {"options": rule_options(rule), "progress": bar, "stop": stop}
        result = (
            paiju.tune(game, strategy, params, out=out, **flags)
            if out
            else _tune_nearby(game, strategy, params, **flags)
        )
    show(result, as_json, event_display.tuning)


def _tune_nearby(*args: Any, **flags: Any) -> "paiju.Tuning":
    """Into the first of tuned.json, tuned-2.json… that is free, or that this same run has begun."""
    from paiju.tournaments.storage.folder import TakenError

    number = 1
    while True:
        with suppress(TakenError):
            return paiju.tune(*args, out=f"tuned-{number}.json" if number > 1 else "tuned.json", **flags)
        number += 1


@command(
    _("Train the evaluator of net and best by self-play."),
    GAME,
    flags=[
        Flag("--games", "N", _("Games of self-play: by default 1,000,000.")),
        Flag("--set", "NAME=VALUE", _("Such as width=128; repeat for more."), key="settings", is_list=True),
        Flag("--start", "FILE", _("Weights to start from, or shipped: by default random ones.")),
        Flag("--deals", "N", _("For each point of the learning curve: by default 1,000.")),
        SEED,
        THREADS,
        Flag("--cluster", "ADDRESS", _("Play on the workers of this Dask scheduler.")),
        Flag("--out", "DIR", _("A folder to resume from: by default GAME-training.")),
        JSON,
    ],
    examples=[
        "train doudizhu --games 200000 --set width=128 --out mine",
        "tournament doudizhu net:weights=mine/weights.npz rule --rule bidding=none",
    ],
)
def train(
    stop: Event, game: str, settings: Texts = None, out: str = "", as_json: bool = False, **flags: Any
) -> None:
    flags |= {
        "settings": read_assignments("setting", settings or []),
        "out": out or f"{tidy(game).lower()}-training",
    }
    with progress_bar("games") as bar:
        result = paiju.train(game, progress=bar, stop=stop, **flags)
    show(result, as_json, event_display.training)


@command(
    _("Write positions and their labels as Parquet files."),
    GAME,
    Argument("STRATEGY", _("Those that play the games: by default net."), is_optional=True, repeats=True),
    flags=[
        RULE,
        Flag(
            "--records",
            "PATH",
            _("Take the games from a record, or a folder of them; repeat for more."),
            is_list=True,
        ),
        Flag("--positions", "N", _("By default 100,000, or all that the records have.")),
        Flag("--deals", "N", _("End after this many deals.")),
        Flag("--labels", "NAME", _("Any of net, search, solver and hidden."), is_list=True),
        Flag("--nodes", "N", _("For a position's label by the search or the solver: by default 200,000.")),
        SEED,
        THREADS,
        Flag("--cluster", "ADDRESS", _("Play on the workers of this Dask scheduler.")),
        Flag("--out", "DIR", _("A folder to resume from: by default GAME-dataset.")),
        JSON,
    ],
    examples=[
        "dataset doudizhu net rule --positions 1000000 --labels net,hidden --out data",
        "dataset mahjong-mcr --records imported --labels search",
    ],
)
def dataset(
    stop: Event,
    game: str,
    *strategies: str,
    rule: Texts = None,
    out: str = "",
    as_json: bool = False,
    **flags: Any,
) -> None:
    flags |= {"options": rule_options(rule), "out": out or f"{tidy(game).lower()}-dataset"}
    with progress_bar("positions") as bar:
        result = paiju.dataset(game, list(strategies), progress=bar, stop=stop, **flags)
    show(result, as_json, event_display.dataset)


@command(
    _("Take one game out of a tournament."),
    Argument("DIR", _("A tournament's folder.")),
    Argument("N", _("The game's number in its games.csv.")),
    flags=[Flag("--out", "FILE", _("Save the record, for analyse and solve.")), JSON],
    examples=["record event 17 --out game.json"],
)
def record(stop: Event, folder: str, game: Any, out: str = "", as_json: bool = False) -> None:
    if out:
        check_unused(out)
    stored = paiju.stored_game(folder, game=game)
    if out:
        stored.save(out)
    show(stored.to_dict(), as_json, lambda _record: event_display.stored_game(stored))
