"""Botzone's Guandan protocol, in both directions."""

import io
import json
from threading import Event

import pytest

import paiju
from paiju.botzone import serve_botzone
from paiju.games.catalog import load_game
from paiju.tournaments.bots.botzone import guandan_program, guandan_referee
from paiju.tournaments.bots.process import BotError

from support import played_record

BOTZONE = {"preset": "botzone"}


def card(number):
    place = number % 54
    return "BR"[place - 52] if place >= 52 else "A23456789TJQK"[place // 4] + "HDSC"[place % 4]


class Program:
    """Our own program, as `rule`, which keeps what it is asked."""

    def __init__(self):
        self.requests, self.responses = [], []

    def __call__(self, request):
        self.requests.append(json.loads(json.dumps(request)))
        self.responses.append(guandan_program.respond(self.requests, self.responses, self.choose))
        return self.responses[-1]

    @staticmethod
    def choose(position):
        return paiju.choose_move("guandan", strategy="rule", **position)


class ProgramByPlace(Program):
    """It gets each seat's last turn at that seat's place after its own."""

    def __call__(self, request):
        if request["stage"] == "play":
            seat = self.requests[0]["your_id"]
            last = {turn["player"]: turn["response"] for turn in request["history"] if turn}
            request = request | {"history": [last.get((seat + place) % 4, []) for place in range(4)]}
        return super().__call__(request)


def play(options, deal, seats=(0, 1), program=Program):
    """Those seats go through the protocol, and must play as `rule` does at home."""
    game, record = load_game("guandan", options), paiju.Record("guandan", options=options, deal=deal)
    referees, programs = (
        {seat: guandan_referee.Referee(game) for seat in seats},
        {seat: program() for seat in seats},
    )
    while (seat := record.to_act) is not None:
        expected = paiju.choose_move(record, strategy="rule")
        record.play(referees[seat].move(record.view, programs[seat]) if seat in seats else expected)
        assert record.turns[-1].move == expected
    return record, programs


@pytest.mark.parametrize(
    ("tribute", "deal"), [("none", 0), ("0123", 1), ("0213", 2), ("1302", 3), ("0132", 4), ("2013", 5)]
)
def test_through_the_protocol_rule_plays_as_it_does_at_home(tribute, deal):
    options = BOTZONE | {"tribute": tribute, "level": "T"}
    record, programs = play(options, deal, (deal % 4, (deal + 1) % 4))
    dealt = paiju.Record("guandan", options=options, deal=deal).state["hands"]
    for seat, program in programs.items():
        first, *later = program.requests
        assert (first["stage"], first["your_id"], first["global"]["level"]) == ("deal", seat, "0")
        assert sorted(map(card, set(first["deliver"]))) == sorted(dealt[seat].split())
        for request in (each for each in later if each["stage"] == "play"):
            assert len(request["history"]) == 4 and request["pass_on"] in (-1, *request["done"])
            for action, claim in (turn["response"] for turn in request["history"] if turn):
                assert all(
                    one == other or card(one) == "TH" for one, other in zip(action, claim, strict=True)
                )
        paid = later[-1]["global"]["tribute_cards"].items()
        assert (
            sorted(f"{payer}:{card(number)}" for payer, number in paid if number >= 0) == record.state["paid"]
        )


def has_partners_lead(deal):
    record = paiju.Record("guandan", options=BOTZONE, deal=deal)
    while record.to_act is not None:
        maker = record.state["last_by"]
        record.play(paiju.choose_move(record, strategy="rule"))
        if not record.state["last"] and record.to_act not in (None, maker):
            return True
    return False


def test_a_history_by_place_serves_through_a_partners_lead():
    deal = next(filter(has_partners_lead, range(99)))
    record, _programs = play(BOTZONE, deal, range(4), ProgramByPlace)
    assert record.turns == played_record("guandan", "rule", deal, BOTZONE).turns


@pytest.mark.parametrize("tribute", ["0123", "0213"])
def test_under_resistance_the_payer_and_the_winner_are_asked_and_give_nothing(tribute):
    options = BOTZONE | {"tribute": tribute}
    deal = next(
        deal for deal in range(99) if paiju.Record("guandan", options=options, deal=deal).state["resisted"]
    )
    _record, programs = play(options, deal, (0, 3))
    for seat, stage in ((3, "tribute"), (0, "return")):
        request = programs[seat].requests[1]
        assert (request["stage"], request["global"]["resist"], programs[seat].responses[1]) == (
            stage,
            True,
            [],
        )
        assert request["global"]["tribute_cards"]["3"] == -1


@pytest.mark.parametrize(
    "history", [[[], [], {}, {"player": 0, "response": [[44], [44]]}], [[], [], [], [[44], [44]]]]
)
def test_our_program_reads_both_forms_of_the_history(history):
    table = {"level": "2", "tribute": 0, "first": None, "last": None}
    hand = [*range(8, 34), 48]
    requests = [
        {"stage": "deal", "deliver": hand, "your_id": 1, "global": table},
        {"stage": "play", "history": history, "done": [], "pass_on": -1, "global": table},
    ]
    answers = io.StringIO()
    line = json.dumps({"requests": requests, "responses": [[]]}).encode()
    serve_botzone("rule", 0, io.BufferedReader(io.BytesIO(line + b"\n")), answers, Event())
    assert json.loads(answers.getvalue().splitlines()[0]) == {"response": [[48], [48]]}


@pytest.mark.parametrize("answer", [[3], [[999], [999]], [[0, 0], [0, 0]], "pass", [[], [], []]])
def test_an_answer_that_is_no_play_is_refused(answer):
    record = paiju.Record("guandan", options=BOTZONE)
    with pytest.raises(BotError):
        guandan_referee.Referee(load_game("guandan", BOTZONE)).move(record.view, lambda _request: answer)


def test_a_claim_must_be_as_long_as_its_play():
    held = []

    def ask(request):
        held.extend(request.get("deliver", []))
        return [held[:1], []] if request["stage"] == "play" else []

    with pytest.raises(BotError, match="the cards and the claim"):
        guandan_referee.Referee(load_game("guandan", BOTZONE)).move(
            paiju.Record("guandan", options=BOTZONE).view, ask
        )
