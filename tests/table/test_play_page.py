"""The Play tab in Chromium: second presses, stale tabs, a restart, and a teaching game."""

from playwright.sync_api import expect

from paiju.games.mahjong.core import state as at

from support import NO_BIDDING
from table_support import choose, go_to, hand_of, new_table, play_until, ruled_move, settle, sitting_in

PRIMARY = ".actions .primary"


def centre_of(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def presses_of(page):
    return {
        "mouse": lambda: page.mouse.click(*centre_of(page.locator(PRIMARY))),
        "touch": lambda: page.touchscreen.tap(*centre_of(page.locator(PRIMARY))),
        "key": lambda: page.keyboard.press("Enter"),
    }


def set_pause(page, ms):
    page.evaluate("ms => localStorage.setItem('paiju.pause', ms)", ms)


def test_a_second_press_by_mouse_touch_or_key_does_not_bid_in_the_next_deal(server, open_tab):
    page = open_tab(has_touch=True)
    for press in presses_of(page).values():
        key = new_table(server, "doudizhu", 11)
        sitting = server.room.tables.get(key)
        version = play_until(server, key, lambda table: table["result"])["version"]
        set_pause(page, 0)
        go_to(page, key)
        # So long that the second press falls within it on any machine.
        set_pause(page, 600_000)
        press()
        page.wait_for_selector(".actions [data-move=pass]")
        press()
        page.keyboard.press("u")
        page.check("text=Open hands")
        page.wait_for_selector(".held .face:not(.back)")
        assert sitting.version == version + 1


def test_the_usual_pause_outlasts_a_double_enter_on_the_last_card_and_then_ends(server, open_tab):
    key = new_table(server, "doudizhu", 4, options=NO_BIDDING)
    sitting = server.room.tables.get(key)
    play_until(server, key, lambda table: table["result"])
    sitting.undo()
    last, page = ruled_move(sitting), open_tab(f"#play/{key}", pauses=True)
    settle(page)
    choose(page, last)
    # The page itself presses again as soon as it can, which a test's own delays would make too late.
    page.evaluate(
        """() => new MutationObserver((_, watch) => {
            if (!document.querySelector(".settlement")) return;
            watch.disconnect();
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
        }).observe(document.body, { subtree: true, childList: true })"""
    )
    page.keyboard.press("Enter")
    page.wait_for_selector(".table[aria-busy=false] .settlement")
    assert sitting.payoffs is not None
    page.keyboard.press("Enter")
    expect(page.locator(".standing")).to_contain_text("Deal 2")


def test_a_click_on_undo_leaves_enter_to_the_cards_and_a_stale_tab_changes_nothing(server, open_tab):
    key = new_table(server, "doudizhu", 1, options=NO_BIDDING)
    play_until(server, key, lambda table: table["version"] == 2)
    page = open_tab(f"#play/{key}")
    page.click("button:text('Undo')")
    settle(page)
    assert page.evaluate("document.activeElement.tagName") == "BODY"

    sitting = server.room.tables.get(key)
    table = play_until(server, key, lambda table: table["version"] > 3 and len(table["actions"]) == 2)
    page.keyboard.press("u")
    expect(page.locator(".controls .notice")).to_contain_text("another tab")
    assert (sitting.version, hand_of(page)) == (table["version"], table["scene"]["seats"][0]["hand"])


def test_readings_are_drawn_and_go_with_their_cards_and_a_scroll_picks_none(server, open_tab):
    fields = {"hands": ["345678", "9J"], "wild": "8"}
    key = server.ask("puzzles", game="doudizhu-laizi", fields=fields)["key"]
    page = open_tab(f"#play/{key}", has_touch=True, viewport={"width": 360, "height": 740})
    settle(page)
    touch, (x, y) = page.context.new_cdp_session(page), centre_of(page.locator(".slot").first)
    for kind, points in ("Start", [y]), ("Move", [y - 30]), ("Move", [y - 60]), ("End", []):
        at_points = [{"x": x, "y": each} for each in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at_points})
    assert page.locator(".slot[aria-pressed=true]").count() == 0

    choose(page, "46")
    page.click(PRIMARY)
    expect(page.locator(".refusal")).to_contain_text("is no type of play")
    assert page.locator(".refusal .face").count() == 2
    choose(page, "578")
    page.click(PRIMARY)
    expect(page.locator(".offers button .face")).to_have_count(15)
    choose(page, "3")
    expect(page.locator(".offers button")).to_have_count(0)


def test_a_kong_is_robbed_and_billed_with_the_hand_in_sight_on_a_small_laptop(server, open_tab):
    sitting = sitting_in("mahjong-mcr", 754, lambda state: state[at.SOURCE] == at.ADDED_TO_PUNG)
    page = open_tab(f"#play/{server.room.tables.add(sitting)}", viewport={"width": 1366, "height": 650})
    settle(page)
    expect(page.locator(".pile .word")).to_have_text("Kong")
    expect(page.locator(".hand")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.locator(".slot").first.bounding_box()["width"] >= 40
    for part in ("html", "header nav"):
        assert page.eval_on_selector(part, "part => part.scrollWidth <= part.clientWidth")
    page.click(".actions [data-move=win]")
    lines = page.locator(".settlement .lines")
    expect(lines).to_contain_text("Robbing")
    labels = lines.locator(".fact > span").all_inner_texts()
    assert labels.index("Total") < labels.index("Each loser's base")


def test_a_game_survives_a_restart_in_mid_deal_and_its_finished_deal_is_reviewed(server, open_tab):
    key = new_table(server, "doudizhu", 11, seat=1)
    play_until(server, key, lambda table: table["result"])
    server.ask(f"tables/{key}/next")
    before = play_until(server, key, lambda table: len(table["scene"].tricks) > 2)
    server.restart()
    assert key not in server.room.tables

    page = open_tab()
    page.click("text=Continue")
    settle(page)
    assert hand_of(page) == before["scene"]["seats"][1]["hand"]
    assert server.ask(f"tables/{key}/look")["table"] == before
    server.restart()
    page.click("button:text('Undo')")
    expect(page.locator(".total")).to_have_count(3)
    settle(page)
    assert server.room.tables.get(key).version == before["version"] + 1

    page.click("text=New game")
    page.click(".kept button:text('Review')")
    expect(page.locator(".review [name=seat]")).to_have_value("1")


def test_a_teaching_game_stops_before_a_blunder_and_says_why(server, open_tab):
    key = new_table(server, "doudizhu", 6, options=NO_BIDDING)
    play_until(server, key, lambda table: table["result"])
    sitting = server.room.tables.get(key)
    sitting.undo()
    version, page = sitting.version, open_tab(f"#play/{key}")
    page.check("text=Teaching game")
    page.click(".actions [data-move=pass]")
    expect(page.locator(".lesson .why")).to_contain_text("goes out")
    assert page.locator(".lesson .why .face").first.get_attribute("data-face") == "A"
    page.click("text=Take it back")
    page.click(".hint")
    expect(page.locator(".offers > .why")).to_contain_text("goes out")
    page.click(".actions [data-move=pass]")
    page.wait_for_selector(".lesson")
    assert sitting.version == version
    page.click("text=Play it anyway")
    settle(page)
    assert sitting.version == version + 1
