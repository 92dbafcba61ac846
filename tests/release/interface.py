"""The public interface as plain data, and the ways in which a later one breaks an earlier one.

Facts come from the public API, from `--help`, and from the choices that a refusal lists. So the same code
describes any release, however its modules are laid out.
"""

import ast
import dataclasses
import importlib
import inspect
import json
import re
import subprocess
import sys
import tempfile
import typing
from pathlib import Path

import networkx

import paiju
import paiju.mahjong

PINNED = Path(__file__).with_name("interface.json")

UNKNOWN = "zzz"
UNLISTED_COMMANDS = ["analyze"]
STRATEGIES_WITH_FREE_DEFAULTS = ["best"]
DOCUMENTED_CODES = {
    *("wrong_phase", "not_your_turn", "not_in_hand", "wrong_count", "internal"),
    *("not_a_play", "does_not_beat", "must_lead", "bid_too_low"),
    *("mixed_lead", "must_follow_suit", "must_play_tractor", "must_play_pair"),
    *("bad_declaration", "override_forbidden", "declaration_too_weak"),
    *("pi_in_hand", "not_opened", "no_shape", "too_many_wilds", "below_minimum", "not_declared"),
    *("illegal_claim", "illegal_kong", "not_ready", "hand_frozen", "must_win"),
    *("crash", "timeout", "flood", "illegal"),
}
"""The reasons for refusals and forfeits. The tests of each game check when they are given."""


def breaks(old, new, path=()):
    """What a program that relies on the interface `old` would miss in `new`."""
    where = " > ".join(path)
    if isinstance(old, dict) and isinstance(new, dict):
        for key, fact in old.items():
            if key in new:
                yield from breaks(fact, new[key], (*path, key))
            else:
                yield f"{' > '.join((*path, key))} is gone"
    elif not is_compatible(path[-1], old, new):
        yield f"{where} was {old!r}, and is {new!r}"


def is_compatible(key, old, new):
    if not (isinstance(old, list) and isinstance(new, list)) or key == "default":
        return old == new
    if key == "positional":
        return new[: len(old)] == old
    if key == "required":
        return set(new) <= set(old)
    if key == "range":
        return new[0] <= old[0] and old[1] <= new[1]
    return set(old) <= set(new)


def describe():
    """A flat table, so that the stored file has a line for each thing that it describes."""
    games = paiju.list_games()
    sections = [python_api(), commands(), settings(), engine(games), *map(game_facts, games)]
    facts = {name: fact for section in sections for name, fact in section}
    return json.loads(json.dumps(facts | {"refusal codes": sorted(DOCUMENTED_CODES & strings_in_source())}))


def exported():
    modules = (paiju, paiju.mahjong)
    return {
        f"{module.__name__}.{name}": getattr(module, name) for module in modules for name in module.__all__
    }


def is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] == "paiju"


def classes_of_extras():
    """These cannot be exported, since each needs a library that paiju is installed without."""
    modules = {"pettingzoo_env": ("aec", "PettingZooEnv"), "gymnasium_env": ("one_seat", "GymnasiumEnv")}
    return {
        name: getattr(importlib.import_module(f"paiju.environments.{module}"), name)
        for maker, (module, name) in modules.items()
        if maker in paiju.__all__
    }


def hints(thing):
    # These are imported there for type checkers only.
    return typing.get_type_hints(thing, localns={"networkx": networkx, **classes_of_extras()})


def classes_in(annotation):
    """Our own classes, however deep in a type they lie."""
    if inspect.isclass(annotation) and is_ours(annotation):
        return [annotation]
    return [found for part in typing.get_args(annotation) for found in classes_in(part)]


def type_name(annotation):
    """Without modules, which are free to move."""
    name = annotation.__name__ if type(annotation) is type else str(annotation)
    return re.sub(r"\w+\.(?=\w)", "", name)


def fields_of(cls):
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    return {field.name: hints(cls)[field.name] for field in fields if not field.name.startswith("_")}


def members_of(cls):
    """Its public methods and properties, and its constructor unless it is a result."""
    for name, member in inspect.getmembers(cls):
        is_public = not name.startswith("_") or (name == "__init__" and not dataclasses.is_dataclass(cls))
        if is_public and is_ours(member.fget if isinstance(member, property) else member):
            yield name, member


def returned_by(function):
    return classes_in(hints(function.fget if isinstance(function, property) else function).get("return"))


def reachable_classes():
    """The exported classes, and all that a public function, method, property or field leads to."""
    found, pending = {}, list(exported().values())
    while pending:
        thing = pending.pop()
        if not inspect.isclass(thing):
            pending += returned_by(thing)
        elif thing not in found.values():
            assert found.setdefault(thing.__name__, thing) is thing, f"two types are called {thing.__name__}"
            pending += [cls for hint in fields_of(thing).values() for cls in classes_in(hint)]
            pending += [member for _, member in members_of(thing)]
    return dict(sorted(found.items()))


def signature(function):
    returns = [cls.__name__ for cls in returned_by(function)]
    if isinstance(function, property):
        return {"is_property": True, "returns": returns}
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return {
        "positional": [each.name for each in named if each.kind != each.KEYWORD_ONLY],
        "keywords": [each.name for each in named if each.kind != each.POSITIONAL_ONLY],
        "variadic": [each.kind.name for each in parameters if each not in named],
        "required": [each.name for each in named if each.default is each.empty],
        "defaults": {each.name: repr(each.default) for each in named if each.default is not each.empty},
        "returns": returns,
    }


def python_api():
    for name, thing in exported().items():
        yield name, {"is_class": True} if inspect.isclass(thing) else signature(thing)
    for name, cls in reachable_classes().items():
        fields = {field: type_name(hint) for field, hint in fields_of(cls).items()}
        errors = [base.__name__ for base in cls.__mro__[1:] if issubclass(base, BaseException)]
        yield f"class {name}", {"fields": fields, "caught_as": errors}
        for member_name, member in members_of(cls):
            yield f"class {name}.{member_name}", signature(member)


def printed_by(*args, typed=""):
    command = [sys.executable, "-m", "paiju", *args]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True).stdout


def flags_in(help_text):
    """Those that head an entry. A flag that only an example or a sentence names may be gone."""
    heads = re.findall(r"^ {2,6}(-\S+(?: \S+)*)", help_text, re.M)
    return sorted({flag for head in heads for flag in re.findall(r"(?<!\S)--?[a-z][\w-]*", head)})


def commands():
    overview = printed_by("--help")
    yield "command paiju", flags_in(overview)
    for name in re.findall(r"^ {2,4}([a-z]+)(?: {2,}|$)", overview, re.M) + UNLISTED_COMMANDS:
        yield f"command paiju {name}", flags_in(printed_by(name, "--help"))


def choices_in(message):
    listed = re.search(r"Choose from: (.*)\.", message)
    return listed[1].split(", ") if listed else []


def choices(function, *args, **keywords):
    """The names that a call offers when it refuses an unknown one."""
    try:
        function(*args, **keywords)
    except paiju.InputError as error:
        return choices_in(str(error)) if UNKNOWN in str(error) else []
    raise AssertionError(f"{function.__name__} accepted the name {UNKNOWN!r}")


def settings():
    event, unknown = ("doudizhu", ["rule"] * 12), {UNKNOWN: 1}
    for name in choices(paiju.tournament, *event, format=UNKNOWN):
        yield f"format {name}", choices(paiju.tournament, *event, format=name, settings=unknown)
    with tempfile.TemporaryDirectory() as folder:
        yield "training settings", choices(paiju.train, "doudizhu", out=folder, settings=unknown)
    yield "tuning methods", choices(paiju.tune, "doudizhu", "rule", method=UNKNOWN)
    yield "tuning metrics", choices(paiju.tune, "doudizhu", "rule", metric=UNKNOWN)
    yield "objectives", choices(paiju.analyse, "doudizhu", objective=UNKNOWN)
    yield "mahjong shapes", choices(paiju.mahjong.shanten, "1m", shapes=UNKNOWN)


def engine(games):
    requests = "".join(json.dumps({"op": UNKNOWN, "game": game["name"]}) + "\n" for game in games)
    for game, answer in zip(games, printed_by("engine", typed=requests).splitlines(), strict=True):
        yield f"{game['name']} engine operations", choices_in(json.loads(answer)["error"])


def game_facts(game):
    name, unknown = game["name"], {UNKNOWN: 1}
    strategies = game["strategies"]
    parts = [game, *game["options"], *game["position_fields"], *strategies]
    parts += [parameter for strategy in strategies for parameter in strategy["parameters"]]
    yield f"{name} listing keys", sorted({key for part in parts for key in part})
    yield from rule_options(game)
    traits = ("is_list", "is_switch", "may_be_empty")
    fields = {field["name"]: [trait for trait in traits if field[trait]] for field in game["position_fields"]}
    yield f"{name} position fields", fields
    yield f"{name} open-hand fields", choices(paiju.solve, name, **unknown)
    yield f"{name} notes fields", choices(paiju.review, name, **unknown)
    yield f"{name} score fields", choices(paiju.score, name, **unknown)
    yield f"{name} deal fields", choices(paiju.Record, name, cards=unknown)
    for op in choices(paiju.referee, name, UNKNOWN):
        yield f"{name} operation {op}", choices(paiju.referee, name, op, **unknown)
    for strategy in strategies:
        yield f"{name} strategy {strategy['name']}", dict(strategy_parameters(strategy))


def rule_options(game):
    name = game["name"]
    for option in game["options"]:
        allowed = {"choices": option["choices"], "aliases": option["aliases"], "range": option["limits"]}
        facts = {"default": option["default"]} | {key: value for key, value in allowed.items() if value}
        yield f"{name} option {option['name']}", facts
        for preset in option["choices"] if option["name"] == "preset" else ():
            options = paiju.Record(name, options={"preset": preset}).to_dict()["options"]
            yield f"{name} preset {preset}", {key: {"default": value} for key, value in options.items()}


def strategy_parameters(strategy):
    for parameter in strategy["parameters"]:
        facts = {"range": [parameter["low"], parameter["high"]]}
        if strategy["name"] not in STRATEGIES_WITH_FREE_DEFAULTS:
            facts["default"] = parameter["default"]
        if parameter["names"]:
            facts["names"] = {name: value for value, name in enumerate(parameter["names"])}
        yield parameter["name"], facts


def strings_in_source():
    # In an editable install the subpackages lie beside the package's own folder, and not in it.
    subpackages = [module for name, module in sys.modules.items() if re.fullmatch(r"paiju\.\w+", name)]
    folders = {folder for module in (paiju, *subpackages) for folder in getattr(module, "__path__", ())}
    files = {path.resolve() for folder in folders for path in Path(folder).rglob("*.py")}
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
