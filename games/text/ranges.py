"""Runs of ranks that are given by their ends, as in `3-7` and `33到55`."""

import re

from paiju.games.errors import InputError, quote
from paiju.games.text.card_words import say_ranks
from paiju.games.text.messages import _
from paiju.games.text.notices import notify

_END = r"(?P<{0}>(?P<{0}_rank>[2-9TJQKA])(?P={0}_rank){{0,7}})"
_LOW, _HIGH = _END.format("low"), _END.format("high")
_SPOKEN = re.compile(rf"从?{_LOW}\s*[到至~〜]\s*{_HIGH}")
# In `3-7-9` and `555-7` the dashes only part the cards.
_DASHED = re.compile(rf"(?<![2-9TJQKABR-]){_LOW}-{_HIGH}(?![2-9TJQKABR-])")


def spell_out_ranges(text: str, order: str, is_doubtful: bool) -> str:
    """`order` has the ranks that runs go through. If a dash `is_doubtful`, it may be a mere separator."""

    def spoken(found: re.Match[str]) -> str:
        return _run(found, order)

    def dashed(found: re.Match[str]) -> str:
        if len(found["low"]) != len(found["high"]) or found["low"] == found["high"]:
            return found[0]
        run = _run(found, order)
        # A-5 may have been meant as A2345.
        if (is_doubtful or found["low"] == "A") and len(run) > len(found[0]) - 1:
            notify(
                _(
                    "{found} was read as the run {run}. For only its ends, leave out the dash.",
                    found=say_ranks(found[0]),
                    run=say_ranks(run),
                )
            )
        return run

    text = re.sub(r"\s*[-‐–—−]+\s*", "-", text)
    return _DASHED.sub(dashed, _SPOKEN.sub(spoken, text))


def _run(found: re.Match[str], order: str) -> str:
    ends, copies = (found["low_rank"], found["high_rank"]), len(found["low"])
    if len(found["high"]) != copies or not set(ends) <= set(order):
        raise InputError(
            _(
                "{found} is no run. One goes through the ranks {lowest} to {highest}, with as many "
                "cards at each end. Write out the cards.",
                found=say_ranks(quote(found[0])),
                lowest=order[0],
                highest=order[-1],
            )
        )
    low, high = sorted(map(order.index, ends))
    return "".join(rank * copies for rank in order[low : high + 1])
