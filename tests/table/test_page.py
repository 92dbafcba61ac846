"""The page in Chromium, used as a player would use it."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import paiju
import paiju.table
from paiju.games.catalog import game_specs, load_game
from paiju.games.past import as_past
from paiju.games.runtime.rng import new_stream
from paiju.games.text.messages import CHINESE, localised
from paiju.search.strategies import read_strategy
from paiju.table.positions import describe_games
from paiju.table.series import Series

from support import OPENING, played_record, ruled_trail, wait_until
from table_support import PHONE, choose, hand_of, settle


def start(page, game, seed=1, **options):
    page.select_option("[name=game]", game)
    for name, value in options.items():
        page.select_option(f".rules [name={name}]", value)
    page.fill("[name=seed]", str(seed))
    page.click("form .primary")
    settle(page)


def position_at(server, page):
    return server.room.tables.get(page.url.rsplit("/")[-1]).position


def play_as_rule_would(server, page):
    position = position_at(server, page)
    game, state = position.game, position.state
    move = read_strategy(game, "rule").choose(position, new_stream(0))
    play, actions = game.scenery.show(state, move), game.scenery.actions(state)
    fixed = [
        action
        for action in actions
        if not action.takes and game.notation.read_move(state, action.move) == move
    ]
    (action, *_) = (
        fixed or [each for each in actions if each.move == play.word] or [a for a in actions if a.takes]
    )
    choose(page, [] if fixed else play.cards)
    page.click(f".actions [data-move='{action.move}']")
    settle(page)
    assert tuple(position_at(server, page).past.moves[len(position.past.moves)]) == move


@pytest.mark.parametrize("game", ["doudizhu", "shengji", "paoyao", "guandan", "mahjong-wuhan"])
def test_a_whole_deal_is_played_settled_and_saved(server, open_tab, game):
    page = open_tab()
    start(page, game)
    while not page.locator(".settlement").count():
        assert page.locator(".held .face:not(.back)").count() == 0
        play_as_rule_would(server, page)
    with page.expect_download() as download:
        page.click("text=Save record")
    record = paiju.Record.load(download.value.path())
    shown = page.locator(".payoffs tr").nth(1).locator("td").all_inner_texts()
    assert [int(text.replace("−", "-")) for text in shown] == record.payoffs
    page.click("text=Next deal")
    expect(page.locator(".standing")).to_contain_text("Deal 2")


def test_a_refusal_an_undo_a_reload_a_hint_and_open_hands(open_tab):
    page = open_tab()
    start(page, "doudizhu", bidding="none")
    dealt = hand_of(page)
    choose(page, [dealt[4], dealt[-1]])
    page.click(".actions .primary")
    expect(page.locator(".refusal")).to_contain_text("is no type of play")
    assert hand_of(page) == dealt

    page.keyboard.press("Escape")
    choose(page, dealt[-1:])
    page.click(".actions .primary")
    settle(page)
    page.reload()
    settle(page)
    assert hand_of(page) == dealt[:-1]
    page.click("text=Earlier tricks")
    expect(page.locator(".tricks li").last.locator(".face").first).to_have_attribute("data-face", dealt[-1])

    page.click("button:text('Undo')")
    settle(page)
    assert hand_of(page) == dealt
    assert sum(map(int, page.locator(".counter b").all_inner_texts())) == 34
    page.click(".hint")
    expect(page.locator(".offers button").first).to_contain_text(re.compile(r"\d+% to win"))
    page.check("text=Open hands")
    expect(page.locator(".held .face:not(.back)")).to_have_count(34)


def test_a_card_is_played_with_the_keyboard_alone(open_tab):
    page = open_tab()
    start(page, "doudizhu", bidding="none")
    dealt = hand_of(page)
    for key in ("ArrowLeft", "Space", "Enter"):
        page.keyboard.press(key)
    settle(page)
    assert hand_of(page) == dealt[:-1]
    page.keyboard.press("u")
    settle(page)
    assert hand_of(page) == dealt


def test_a_hint_that_an_undo_overtakes_is_not_offered(open_tab):
    page = open_tab()
    start(page, "doudizhu", bidding="none")
    choose(page, hand_of(page)[-1:])
    page.click(".actions .primary")
    settle(page)
    for key in "hu":
        page.keyboard.press(key)
    settle(page)
    assert page.locator(".offers button, .slot[aria-pressed=true]").count() == 0


def test_33_cards_fit_a_phone_and_are_buried_by_touch_in_chinese(open_tab):
    page = open_tab(locale="zh-CN", **PHONE)
    page.select_option("[name=game]", "shengji")
    page.uncheck("[name=match]")
    start(page, "shengji", declare_timing="after_deal")
    while page.locator(".actions [data-move=pass]").count():
        page.tap(".actions [data-move=pass]")
        settle(page)
    held = hand_of(page)
    assert (len(held), page.evaluate("document.documentElement.scrollWidth")) == (33, 360)
    choose(page, held[:7], "tap")
    page.tap(".actions >> text=扣底")
    expect(page.locator(".refusal")).to_contain_text(re.compile(r"^[^a-z]*8 张[^a-z]*$"))
    choose(page, held[7:8], "tap")
    page.tap(".actions >> text=扣底")
    expect(page.locator(".slot")).to_have_count(25)
    assert sorted(hand_of(page)) == sorted(held[8:])


def pick(page, field, cards):
    entry = page.locator(f".entry:has([name={field}])")
    if field != "hand":
        entry.locator(".pick").click()
    for card in cards:
        entry.locator(f".deck [data-face='{card}']").click()


def test_a_position_is_clicked_together_analysed_and_restored_from_its_link(open_tab):
    page = open_tab("#analyse")
    pick(page, "hand", OPENING["hand"] + "9")
    page.click(".chips [data-face='9']")
    pick(page, "bottom", OPENING["bottom"])
    pick(page, "history", "55")
    expect(page.locator(".picture .pile .face")).to_have_count(2)

    page = open_tab("#" + page.url.partition("#")[2])
    expect(page.locator("[name=hand]")).to_have_value(OPENING["hand"])
    page.select_option("[name=seconds]", "1")
    page.click(".launch .primary")
    expect(page.locator(".progress")).to_contain_text("Finished")
    moves = page.eval_on_selector_all(".moves [data-move]", "rows => rows.map(row => row.dataset.move)")
    assert sorted(moves) == ["22", "77", "JJ", "KK", "pass"]
    # The landlord was seen to take the big joker.
    expect(page.locator(".likely").first.locator(".counted:has([data-face=R]) b")).to_have_text("100%")


def paste(page, text):
    page.click("summary:text('Paste')")
    page.fill("textarea", text)
    page.click("button:text('Load')")


def test_a_pasted_puzzle_is_won_against_perfect_defence(open_tab):
    page = open_tab("#analyse")
    paste(page, "paiju solve doudizhu --hands 3455KK 345522")
    page.click("text=Play against perfect defence")
    settle(page)
    while not page.locator(".settlement").count():
        page.click(".hint")
        page.locator(".offers button:has-text('proved win')").first.click()
        settle(page)
    assert hand_of(page) == []


def test_a_puzzle_or_a_duplicated_tab_does_not_end_the_game(open_tab):
    page = open_tab()
    start(page, "doudizhu", bidding="none")
    dealt = hand_of(page)
    with page.expect_popup() as popup:
        page.evaluate("window.open('#new')")
    start(popup.value, "doudizhu", 2, bidding="none")
    page.click("nav >> text=Analyse")
    paste(page, "paiju solve doudizhu --hands 3455KK 345522")
    page.click("text=Play against perfect defence")
    page.click("text=Back to your game")
    expect(page.locator(".slot")).to_have_count(len(dealt))
    assert hand_of(page) == dealt


def test_a_game_that_starts_late_does_not_take_over_the_page(open_tab):
    page, waiting = open_tab(), []
    page.route("**/internal/tables", lambda route: waiting.append(route))
    with page.expect_request("**/internal/tables"):
        page.click("form .primary")
    with page.expect_event("requestfailed", timeout=60_000):
        page.click("nav >> text=Review")
    assert page.url.endswith("#review")


def test_the_form_keeps_its_cards_through_open_hands_and_a_new_option(open_tab):
    page = open_tab("#analyse/" + json.dumps({"game": "paoyao", "hand": "4455567889TTJQQKKKAA22233BR"}))
    page.check("[name=open]")
    page.fill("[name=hands]", "44, 55")
    page.uncheck("[name=open]")
    assert page.input_value("[name=hand]") == "4455567889TTJQQKKKAA22233BR"
    page.select_option("[name=seconds]", "1")
    page.click("summary:text('Rule options')")
    page.fill(".rules [name=first_out_target]", "85")
    page.keyboard.press("Enter")
    expect(page.locator(".progress")).to_contain_text("Finished")
    assert "%2285%22" in page.url


def test_a_hint_lifts_no_tile_that_enter_would_misplay(open_tab):
    hands = ["123m456p789s11123z", "1479m1479p147s45z"]
    page = open_tab("#analyse/" + json.dumps({"game": "mahjong-two-player", "hands": hands, "wall": "1m1p"}))
    page.click("text=Play against perfect defence")
    settle(page)

    def hint_at(word):
        def answer(route):
            hinted = {"move": f"{word} 3z", "play": {"word": word, "cards": ["3z"]}, "win_probability": 1}
            route.fulfill(json=route.fetch().json() | {"hint": {"moves": [hinted]}})

        page.route("**/hint", answer)
        page.click(".hint")
        page.wait_for_selector(".offers button")
        return page.locator(".slot[aria-pressed=true]").count()

    assert (hint_at(""), hint_at("ready")) == (1, 0)


def test_a_long_analysis_holds_up_no_game_and_ends_with_its_tab(server, open_tab):
    desk = open_tab("#analyse/" + json.dumps({"game": "doudizhu", **OPENING}))
    desk.select_option("[name=seconds]", "600")
    desk.click(".launch .primary")
    expect(desk.locator(".moves")).to_be_visible()
    earlier = desk.inner_text(".progress")

    page = open_tab()
    start(page, "doudizhu", bidding="none")
    while not page.locator(".settlement").count():
        play_as_rule_would(server, page)
    expect(desk.locator(".progress")).not_to_have_text(earlier)
    assert len(server.room.searches) == 1
    desk.close()
    wait_until(lambda: len(server.room.searches) == 0)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/json", "buffer": json.dumps(content).encode()}
    page.set_input_files("[type=file]", file)


def test_a_record_is_reviewed_and_played_on_from_a_mistake(open_tab):
    record, name = played_record("doudizhu", "random", 3, {"bidding": "none"}), "<img src=x>.json"
    page = open_tab("#review")
    upload(page, name, record.to_dict() | {"game": "<img src=x>"})
    expect(page.locator(".refusal")).to_contain_text("<img src=x>")
    upload(page, name, record.to_dict())
    expect(page.locator(".standing")).to_have_text(name)
    page.keyboard.press("End")
    expect(page.locator(".settlement")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".place")).to_have_text(f"{len(record.turns) - 1} / {len(record.turns)}")

    expect(page.locator(".progress")).to_contain_text("Decisions")
    assert page.locator(".graph circle[class]").count() == page.locator(".mistakes button").count() > 0
    page.click("text=Next mistake")
    expect(page.locator(".verdict .tag")).to_be_visible()
    held = hand_of(page)
    page.click("text=Play on from here")
    settle(page)
    assert hand_of(page) == held


def words_of_the_games():
    for game in describe_games():
        yield from (game["title"], *(each["help"] for each in game["options"] + game["strategies"]))
    for spec in game_specs().values():
        yield from (field.help for field in spec.position_fields)
    for game in map(load_game, game_specs()):
        scenery, (trail, end) = game.scenery, ruled_trail(game, 0)
        yield from (action.label for state, _ in trail for action in scenery.actions(state))
        for turn, state in [(0, trail[0][0]), (20, trail[20][0]), (len(trail), end)]:
            scene = scenery.scene(state, as_past(trail[:turn]), 0, False)
            yield from (fact.label for fact in scene.facts + scene.bill if not fact.chinese)
            yield from (word for seat in scene.seats for word in (seat.role, *seat.tags))
            yield from (play.word for trick in scene.tricks for play in trick)


def test_every_word_has_its_chinese(open_tab):
    source = "".join(path.read_text() for path in (Path(paiju.table.__file__).parent / "page").rglob("*.js"))
    words = {*re.findall(r'\bt\("([^"]+)"', source), *words_of_the_games()} - {""}
    # The server sends the Chinese of these along with them.
    words = {word for word in words if localised(word, CHINESE) == word}
    unchanged = (
        "async words => { const {t} = await import('./language.js'); return words.filter(w => t(w) === w) }"
    )
    assert open_tab(locale="zh-CN").evaluate(unchanged, sorted(words)) == []


def test_a_match_of_shengji_shows_its_levels(open_tab):
    series = Series(load_game("shengji", {"level": "T"}), 0, is_match=True)
    heading = open_tab().evaluate(
        "async (series) => (await import('./panels.js')).standing(series)", series.describe(*series.deal())
    )
    assert heading == "Deal 1\nLevel of seats 0 and 2: 10\nLevel of seats 1 and 3: 10"


def test_a_bare_hand_shows_the_advice_and_its_legal_wins(open_tab):
    page = open_tab("#analyse/" + json.dumps({"game": "mahjong-mcr", "hand": "123m456p234679s44z"}))
    page.press("[name=hand]", "Enter")
    expect(page.locator(".progress")).to_contain_text("Finished")
    assert page.locator("table.moves tbody tr").first.get_attribute("data-move") == "6s"
    assert "Mixed Straight" in page.locator("section:has(h2:text('Legal wins'))").inner_text()
