"""One random edit of a JSON value, such as a slip of the hand would make."""

STRAY = "0123456789TJQKABRDSHCmpsz :,-+=@[]|对个东"
ODD = [None, True, -1, 0, 1, 2, 3, 999, 2**70, 0.5, "", "x", [], {}, [[]]]


def with_one_edit(rng, fields):
    key = rng.choice(list(fields))
    return {**fields, key: edited(rng, fields[key])}


def edited(rng, value):
    if not value or rng.random() < 0.1 or not isinstance(value, str | list | dict):
        return rng.choice(ODD)
    if isinstance(value, dict):
        return with_one_edit(rng, value)
    place, kind = rng.randrange(len(value)), rng.choice(["drop", "repeat", "change"])
    if kind == "change":
        new = rng.choice(STRAY) if isinstance(value, str) else [edited(rng, value[place])]
    else:
        new = value[place : place + 1] * (2 if kind == "repeat" else 0)
    return value[:place] + new + value[place + 1 :]
