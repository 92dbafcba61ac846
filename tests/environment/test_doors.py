import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import paiju
from paiju.environments.single import PAGE

from support import NO_BIDDING

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("name", ["doudizhu", "doudizhu-laizi", "paoyao", "shengji", "mahjong-mcr"])
def test_pettingzoos_own_tests_pass(name):
    api_test(paiju.pettingzoo_env(name), num_cycles=80)
    seed_test(lambda: paiju.pettingzoo_env(name), num_cycles=30)


def test_the_rewards_are_the_payoffs_and_a_reset_goes_on_to_the_next_deal():
    env, rewards = paiju.pettingzoo_env("doudizhu", options=NO_BIDDING, render_mode="ansi"), {}
    env.reset(seed=4)
    assert env.record().state["hands"][0] in env.render()
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _truncated, _info = env.last()
        env.step(None if is_over else seen["action_mask"].argmax())
    assert [rewards[agent] for agent in env.possible_agents] == env.record().payoffs
    for deal in (1, 2):
        env.reset()
        assert (
            env.record().to_dict()
            == paiju.Record("doudizhu", options=NO_BIDDING, seed=4, deal=deal).to_dict()
        )


def test_an_agent_that_is_not_to_act_sees_its_own_hand_and_no_moves():
    env = paiju.pettingzoo_env("doudizhu", options=NO_BIDDING)
    env.reset()
    seen, hand = env.observe("player_2"), env.record().state["hands"][2]
    assert seen["observation"][:15].tolist() == [*map(hand.count, "3456789TJQKA2BR")]
    assert not seen["action_mask"].any()
    with pytest.raises(paiju.InputError, match="action_mask"):
        env.step(27471)


def test_a_long_list_of_moves_comes_in_pages():
    env = paiju.pettingzoo_env("doudizhu-laizi", options=NO_BIDDING)
    env.reset()
    while len(legal := env.record().legal_moves()) <= PAGE:
        env.reset()
    for _page in range(len(legal) // PAGE):
        env.step(PAGE)
    assert env.observe("player_0")["action_mask"][:PAGE].sum() == len(legal) % PAGE
    env.step(len(legal) % PAGE - 1)
    assert env.record().turns[0].move == legal[-1]


@pytest.mark.parametrize("name", ["doudizhu", "shengji"])
def test_gymnasium_plays_one_seat_to_its_payoff(name):
    env, rng, is_over = paiju.gymnasium_env(name, seat=1), np.random.default_rng(0), False
    seen, _info = env.reset(seed=3)
    with pytest.raises(paiju.InputError, match="action_mask"):
        env.step(-1)
    _seen, reward, *ending = env.step(seen["action_mask"].argmin())
    assert reward < 0 and ending == [True, False, {"forfeit": True}]
    seen, _info = env.reset()
    while not is_over:
        assert env.record().to_act == 1 and seen in env.observation_space
        seen, reward, is_over, _truncated, _info = env.step(rng.choice(np.flatnonzero(env.action_masks())))
    assert reward == env.record().payoffs[1]
    with pytest.raises(paiju.InputError, match="reset"):
        env.step(0)


def test_gymnasiums_own_check_passes():
    check_env(paiju.gymnasium_env("mahjong-mcr"), skip_render_check=True)
