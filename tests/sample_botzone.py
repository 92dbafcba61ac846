"""A Botzone program that plays single cards, and checks every request against the published protocol.

With the argument `keep` it asks to keep running, and with `steal` it plays a card that it does not hold.
With `indent` it prints each answer over several lines.
"""

import json
import sys


def respond(requests, responses):
    if "bid" in requests[-1]:
        assert len(requests[-1]["own"]) == 17 and len(requests) == 1
        return max(requests[-1]["bid"], default=0) + 1 if 53 in requests[-1]["own"] else 0
    asked = [request for request in requests if "history" in request]
    first, gone = (
        asked[0],
        [card for response in responses if isinstance(response, list) for card in response],
    )
    own = set(first["own"])
    if "pos" in first:
        assert len(own) == 17 and own.isdisjoint(first["publiccard"])
        assert requests[0] is first or (
            set(requests[0]["own"]) == own and len(requests[0]["bid"]) == first["pos"]
        )
        own |= set(first["publiccard"] if first["pos"] == first["landlord"] else [])
    assert (len(own) == 20) == (first["history"] == [[], []]) == own.issuperset(first["publiccard"])
    others = [card for request in asked for play in request["history"] for card in play]
    assert len(set(others)) == len(others) and own.isdisjoint(others)
    hand, last = sorted(own - set(gone)), asked[-1]["history"][1] or asked[-1]["history"][0]
    if "steal" in sys.argv:
        return [min(set(range(54)) - own)]
    rank = [card // 4 + (card == 53) for card in range(54)]
    return [card for card in hand if not last or (len(last) == 1 and rank[card] > rank[last[0]])][:1]


game = json.loads(input() if "keep" in sys.argv else sys.stdin.read())
assert game.get("data", 0) == len(game["responses"])
while True:
    game["responses"].append(respond(game["requests"], game["responses"]))
    answer = {"response": game["responses"][-1], "data": len(game["responses"])}
    print(json.dumps(answer, indent=2 if "indent" in sys.argv else None), flush=True)
    if "keep" not in sys.argv:
        break
    print(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<", flush=True)
    game["requests"].append(json.loads(sys.stdin.readline() or sys.exit()))
