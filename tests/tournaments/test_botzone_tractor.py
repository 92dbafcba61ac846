import sys

import paiju


def test_our_program_plays_whole_deals_under_our_referee():
    program = f'botzone:"{sys.executable}" -m paiju botzone --strategy rule'
    event = paiju.tournament("shengji", [program, "random"], options={"preset": "botzone"}, deals=2, jobs=1)
    assert [each.forfeits for each in event.standings] == [0, 0]
    assert event.standings[-1].strategy == "random"
