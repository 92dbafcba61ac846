import paiju

from support import NO_BIDDING, OPENING


def test_a_weak_level_errs_only_among_sensible_moves():
    position = {"hand": "33345677889TJQKKA22B"}
    chosen = {
        level: {paiju.choose_move("doudizhu", strategy=level, seed=seed, **position) for seed in range(40)}
        for level in ("level1", "level3")
    }
    assert (
        1
        < len(chosen["level3"])
        < len(chosen["level1"])
        <= 6
        < len(paiju.referee("doudizhu", "moves", **position)["moves"]) / 5
    )


def test_the_top_levels_are_net_and_best():
    for level, strategy in (("level4", "net"), ("level5:nodes=20000", "best:nodes=20000")):
        assert (
            len({paiju.choose_move("doudizhu", strategy=each, **OPENING) for each in (level, strategy)}) == 1
        )


def test_level_3_beats_level_1():
    first = paiju.tournament(
        "doudizhu", ["level1", "level3"], options=NO_BIDDING, deals=40, jobs=1
    ).standings[0]
    assert first.strategy == "level3" and first.win_rate_ci[0] > 0.5
