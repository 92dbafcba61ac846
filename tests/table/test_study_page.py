"""Analyse, Review and Puzzles in Chromium."""

import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

import paiju
from paiju.games.catalog import load_game
from paiju.search.puzzles import make_puzzle

from support import OPENING

LAPTOP = {"viewport": {"width": 1366, "height": 650}}


def faces(locator):
    return "".join(locator.locator(".face").evaluate_all("faces => faces.map(face => face.dataset.face)"))


def choose(page, cards):
    for card in cards:
        page.locator(f".slot[aria-pressed=false]:has([data-face='{card}'])").first.click()


def test_a_position_and_its_results_outlast_the_language_the_tab_and_another_game(open_tab):
    link = {"game": "doudizhu", "options": {}, **OPENING, "play": "77", "seconds": 0.3}
    page = open_tab("#analyse/" + quote(json.dumps(link)), **LAPTOP)
    page.click(".launch .primary")
    expect(page.locator(".progress")).to_contain_text("Finished")
    expect(page.locator(".moves [data-move]").first).to_be_in_viewport()
    expect(page.locator(".moves [data-move='77'] .tag")).to_have_text("your move")
    assert faces(page.locator(".line .step").first) in ("", "22", "77", "JJ", "KK")
    ranked = page.locator(".moves .odds b").all_inner_texts()

    page.click(".language")
    page.click("nav [href^='#review']")
    page.click("nav [href^='#analyse']")
    expect(page.locator(".moves .odds b")).to_have_text(ranked)
    page.click(".language")
    for game, hand in [
        ("mahjong-mcr", ""),
        ("doudizhu", OPENING["hand"]),
        ("doudizhu-laizi", OPENING["hand"]),
    ]:
        page.select_option("[name=game]", game)
        expect(page.locator("[name=hand]")).to_have_value(hand)

    page.fill("[name=hand]", "10 小王 3")
    expect(page.locator(".entry:has([name=hand]) .chips .face")).to_have_count(3)
    page.dblclick(".entry:has([name=hand]) .chips [data-face='3']")
    expect(page.locator("[name=hand]")).to_have_value("TB")

    page.check("[name=open]")
    page.fill("[name=hands]", "34")
    page.click(".launch .primary")
    expect(page.locator(".refusal")).to_contain_text("as in “Hands” 3455KK")
    expect(page.locator(".refusal")).to_be_in_viewport()


def test_the_move_list_keeps_its_place_during_a_search(open_tab):
    link = {"game": "doudizhu", "hand": OPENING["hand"] + "49R", "seconds": 600}
    page = open_tab("#analyse/" + json.dumps(link), **LAPTOP)
    page.click(".launch .primary")
    page.wait_for_selector(".moves")
    box = page.locator(".scroll:has(.moves)")
    box.evaluate("box => { box.scrollTop = 120 }")
    expect(page.locator(".progress")).not_to_have_text(page.inner_text(".progress"))
    assert box.evaluate("box => box.scrollTop") == 120


def blundered_ending():
    """Seat 1 holds nearly every high card, but passes twice and lets the landlord go out."""
    hands = ["33445566778899TTJ", "QQQKKKAAAA2222BR3", "3445566778899TTJJ"]
    cards = {"hands": hands, "bottom": "JQK"}
    record = paiju.Record("doudizhu", options={"bidding": "none"}, cards=cards)
    for move in ["33445566778899TTJJ", "pass", "pass", "K", "pass", "pass", "Q"]:
        record.play(move)
    return record.to_dict()


def with_a_lesser_mistake_first(route):
    first, second = map(json.loads, filter(None, route.fetch().text().splitlines()))
    first |= {"verdict": "inaccuracy", "cost": 0.03, "loss": 0.03}
    route.fulfill(body="".join(json.dumps(each) + "\n" for each in (first, second)))


def test_a_review_ranks_the_players_mistakes_and_has_them_tried_again(open_tab):
    content = json.dumps(blundered_ending() | {"table": {"seat": 1}}).encode()
    page = open_tab("#review", **LAPTOP)
    page.route("**/decisions", with_a_lesser_mistake_first)
    page.set_input_files("[type=file]", {"name": "deal.json", "mimeType": "text/plain", "buffer": content})
    expect(page.locator(".progress")).to_contain_text("Decisions: 2")
    expect(page.locator("[name=seat]")).to_have_value("1")
    worst = page.locator(".mistakes button").first
    costs = [int(re.search(r"\d+", text)[0]) for text in page.locator(".mistakes .cost").all_inner_texts()]
    assert costs[0] > costs[1] == 3
    assert (worst.get_attribute("data-turn"), faces(worst)) == ("4", "RB2222AAAAKKKQQQ3" + "K")

    expect(page.locator(".conclusions")).to_contain_text("Seat 1 threw the game away at turn 4")
    page.click(".slips button:has(.blunder)")
    expect(page.locator(".post-mortem .here")).to_contain_text("At turn 4, perfect play gives seat 1: a win")

    page.click("text=Try the mistakes again")
    expect(page.locator(".post-mortem")).to_be_hidden()
    expect(page.locator(".place")).to_have_count(0)
    page.click(".retry [data-move=pass]")
    expect(page.locator(".outcome")).to_contain_text("the move of the game")
    choose(page, "3")
    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("does not beat")
    assert page.locator("text=Best").count() == 0
    page.click(".slot[aria-pressed=true]")
    choose(page, "R")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome:is(.best, .right)")).to_be_visible()
    expect(page.locator(".retry .reasons li").first).to_be_in_viewport()
    page.click("text=Back to the review")
    expect(page.locator(".place")).to_have_text("4 / 7")


def test_a_puzzle_is_set_on_the_table_and_followed_by_the_next(server, open_tab):
    puzzle = make_puzzle(load_game("doudizhu"), 1, "easy")
    page = open_tab("#puzzles")
    assert page.locator("[name=game] [value^=mahjong]").count() == 0
    page.click("text=New puzzle")
    expect(page.locator(".puzzle")).to_contain_text(f"Exactly one of your {puzzle.choices} moves wins")
    assert sorted(faces(page.locator(".hand"))) == sorted(puzzle.fields["hands"][puzzle.seat])
    page.click(".hint")
    expect(page.locator(".offers button")).to_have_count(1)
    assert faces(page.locator(".offers button")) == puzzle.winning_move
    page.click("text=Next puzzle")
    expect(page.locator(".puzzle h2")).to_contain_text("Puzzle 2")
    assert "no puzzles" in server.ask("puzzles/make", game="mahjong-mcr", grade="easy")["error"]
