"""Getting a table to the place that a test is about, and using its page."""

from paiju.games.catalog import load_game
from paiju.games.record import record_of
from paiju.games.runtime.rng import new_stream
from paiju.search.strategies import read_strategy
from paiju.table.opening import from_record

from support import ruled_trail

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def new_table(server, game, seed, **settings):
    bots = ["rule"] * (load_game(game).seats - 1)
    return server.ask("tables", game=game, seed=seed, bots=bots, **settings)["key"]


def ruled_move(sitting):
    position = sitting.position
    move = read_strategy(position.game, "rule").choose(position, new_stream(0))
    return position.game.notation.write_move(position.state, move)


def play_until(server, key, is_there):
    """As `rule` would, up to a turn of the person's or the end. Returns the table's description."""
    sitting = server.room.tables.get(key)
    while (table := sitting.describe())["is_waiting"] or not is_there(table):
        sitting.step() if table["is_waiting"] else sitting.play(ruled_move(sitting), True)
    return server.ask(f"tables/{key}/look")["table"]


def sitting_in(name, deal, find):
    """In a deal that `rule` plays, as the seat to act in the first state that `find` accepts."""
    game = load_game(name)
    trail, _end = ruled_trail(game, deal)
    turn = next(turn for turn, (state, _move) in enumerate(trail) if find(state))
    record = record_of(game, 0, deal, [move for _state, move in trail])
    return from_record(record, turn, game.to_act(trail[turn][0]))


def settle(page):
    page.wait_for_selector(".table[aria-busy=false]")


def go_to(page, key):
    page.evaluate("key => { document.querySelector('.table')?.remove(); location.hash = `play/${key}` }", key)
    settle(page)


def hand_of(page):
    return page.eval_on_selector_all(".hand .face", "faces => faces.map(face => face.dataset.face)")


def choose(page, cards, press="click"):
    for card in cards:
        getattr(page.locator(f".slot[aria-pressed=false]:has([data-face='{card}'])").first, press)()
