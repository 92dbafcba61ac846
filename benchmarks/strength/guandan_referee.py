"""Our Guandan referee beside OpenGuanDan's, over the deals of matches of random moves.

At every turn the two must have the same seat to act and the same moves, and in the end the same levels.
PYTHONPATH needs OpenGuanDan's `guandan-java`.
"""

import argparse
import random
import re
from collections import Counter
from typing import Any

from openguandan import SEATS, new_table, our_cards, our_move

from paiju.games.catalog import load_game
from paiju.games.game import Game
from paiju.games.kernel import NOBODY, State

_BARRED = {
    "turns at which it bars five hearts with a wild as a plain straight": r"(.H ?){5}=straight:.",
    "turns at which it bars five cards of the level as a full house": r"(.).( \1.){4}=full_house:.",
}


def hands_of(table: Any) -> list[str]:
    return [our_cards(hand) for hand in table.get_hand_card()]


def dealt(table: Any, **options: object) -> tuple[Game, State]:
    game = load_game("guandan", {"preset": "openguandan", "level": table.rank, **options})
    return game, game.deal(0, 0, game.reader.read_deal({"hands": hands_of(table)}))


def differences(game: Game, state: State, actions: list[Any]) -> list[str]:
    """Our moves that it lacks. One of its moves that is not ours raises an error."""
    theirs = {game.notation.read_move(state, our_move(action)) for action in actions}
    return [game.notation.write_move(state, move) for move in theirs.symmetric_difference(game.moves(state))]


def kind_of_difference(move: str) -> str:
    return next(
        (kind for kind, form in _BARRED.items() if re.fullmatch(form, move)), f"OTHER DIFFERENCE: {move}"
    )


def compare_tribute(table: Any, order: list[int], tally: Counter[str]) -> None:
    """Play the tribute at the table, and then the same cards at ours."""
    game, state = dealt(table, tribute="".join(map(str, order)))
    gifts = {}
    while table.loop != table.play:
        actions = table.legal_moves.action_list
        index = random.randrange(len(actions))
        gifts[table.state.current_pos, actions[0][0]] = list(actions), index
        table.loop({"actIndex": index})
    paid = [
        actions[index][2][0][1] for (_seat, stage), (actions, index) in gifts.items() if stage == "tribute"
    ]
    agrees = True
    while agrees and (decision := game.notation.write_view(state)["decision"]) != "play":
        actions, index = gifts[game.to_act(state), "tribute" if decision == "pay" else "back"]
        agrees = not differences(game, state, actions)
        state = game.after(state, game.notation.read_move(state, our_move(actions[index])))
    ours = game.notation.write_state(state)
    has_same_hands = [sorted(hand.split()) for hand in ours["hands"]] == [
        sorted(hand.split()) for hand in hands_of(table)
    ]
    if agrees and has_same_hands and ours["turn"] == table.state.current_pos:
        tally["tributes that agree"] += 1
    elif agrees and len(set(paid)) == 2 and ours["turn"] == table.state.current_pos:
        tally["unequal tributes that it gives by seat"] += 1
    elif agrees and len(paid) == 2 and len(set(paid)) == 1 and has_same_hands:
        tally["equal tributes after which it has the other payer lead"] += 1
    else:
        tally["OTHER DIFFERENCES in the tribute"] += 1


def compare_play(table: Any, tally: Counter[str]) -> list[int]:
    """Returns the order of going out."""
    game, state = dealt(table, first_lead=table.state.current_pos)
    while game.to_act(state) != NOBODY:
        actions = table.legal_moves.action_list
        kinds = {kind_of_difference(move) for move in differences(game, state, actions)}
        tally.update(kinds or ["turns that agree"])
        tally["OTHER DIFFERENCES in the seat to act"] += game.to_act(state) != table.state.current_pos
        tally["moves"] += len(actions)
        index = random.randrange(len(actions))
        state = game.after(state, game.notation.read_move(state, our_move(actions[index])))
        messages = table.play({"actIndex": index})
    order: list[int] = next(each.body["order"] for each in messages if each.body["stage"] == "episodeOver")
    gain = SEATS - order.index((order[0] + 2) % SEATS)
    tally[
        "results that agree" if game.payoffs(state)[order[0]] == gain else "OTHER DIFFERENCES in the result"
    ] += 1
    return order


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    random.seed(2026)
    table, order, tally = None, [], Counter[str]()
    for _deal in range(parser.parse_args().deals):
        if table is None or table.results:
            (table := new_table()).start()
        else:
            table.loop()
            compare_tribute(table, order, tally)
        order = compare_play(table, tally)
    for name, count in sorted(tally.items()):
        print(f"| {name} | {count:,} |")


if __name__ == "__main__":
    main()
