"""Train a small Dou Dizhu policy by self-play, with NumPy alone, and enter it in a tournament.

python examples/policy_gradient.py --seconds 600
"""

import argparse
import time

import numpy as np

import paiju

RULES = {"bidding": "none"}
WIDTH, RATE, GAMES, STEPS = 64, 0.004, 512, 80
rng = np.random.default_rng(0)
env = paiju.VectorEnv("doudizhu", count=GAMES, seed=1, options=RULES)


def features(batch: paiju.Batch) -> np.ndarray:
    """For each legal move: its type, the hand that it leaves, and who is where."""
    wanted = {name: env.observation_columns[name] for name in ("hand", "counts", "landlord", "last_by")}
    seen = {name: batch.observations[batch.game_of_move, at] for name, at in wanted.items()}
    cards, kind = (batch.moves[:, env.move_columns[name]] for name in ("cards", "kind"))
    left = seen["hand"] - cards
    parts = [cards > 0, kind == np.arange(13), *(left == copies for copies in range(1, 5))]
    parts += [
        left.sum(axis=1, keepdims=True) <= np.arange(0, 12, 2),
        seen["counts"] <= 2,
        seen["counts"] <= 6,
    ]
    parts.append(seen["landlord"] * 4 + seen["last_by"] == np.arange(4, 16))
    return np.hstack(parts).astype(np.float32)


class Policy:
    """A network with one hidden layer, which gives each legal move a score."""

    def __init__(self, inputs: int) -> None:
        self.first = rng.normal(0, 0.2, (inputs, WIDTH)).astype(np.float32)
        self.second = np.zeros(WIDTH, np.float32)

    def hidden(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.first, 0)

    def choose_batch(self, batch: paiju.Batch) -> np.ndarray:
        return batch.argmax(self.hidden(features(batch)) @ self.second)


def gradient(policy: Policy) -> list[np.ndarray]:
    """REINFORCE, on one game at each table: the winners' moves get likelier, and the losers' rarer."""
    batch, steps = env.reset(seed=rng.integers(1000, 2**31)), []
    results, is_on = np.zeros((GAMES, env.seats), np.float32), np.ones(GAMES, bool)
    while is_on.any() and len(steps) < STEPS:
        inputs, game = features(batch), batch.game_of_move
        hidden = policy.hidden(inputs)
        scores = hidden @ policy.second
        choices = batch.argmax(scores + rng.gumbel(size=len(scores)))
        chances = np.exp(scores - np.maximum.reduceat(scores, batch.offsets[:-1])[game])
        slopes = -chances / np.add.reduceat(chances, batch.offsets[:-1])[game]
        slopes[batch.offsets[:-1] + choices] += 1
        steps.append((inputs, hidden, slopes * is_on[game], game, batch.seats[game]))
        batch = env.step(choices)
        results[is_on & batch.done] = np.sign(batch.payoffs[is_on & batch.done])
        is_on &= ~batch.done
    results -= results.mean(axis=0)
    first, second = np.zeros_like(policy.first), np.zeros_like(policy.second)
    for inputs, hidden, slopes, game, seat in steps:
        weights = slopes * results[game, seat]
        first += inputs.T @ (np.outer(weights, policy.second) * (hidden > 0))
        second += weights @ hidden
    return [first, second]


def train(seconds: float) -> Policy:
    policy, sizes = Policy(features(env.reset()).shape[1]), [0.0, 0.0]
    started = time.monotonic()
    while (left := 1 - (time.monotonic() - started) / seconds) > 0:
        for layer, (weights, slope) in enumerate(
            zip((policy.first, policy.second), gradient(policy), strict=True)
        ):
            sizes[layer] = 0.95 * sizes[layer] + 0.05 * slope**2  # RMSprop
            weights += RATE * left * slope / (np.sqrt(sizes[layer]) + 1e-6)
    return policy


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    trained = train(parser.parse_args().seconds)
    for rival in ("random", "rule"):
        event = paiju.tournament("doudizhu", [trained, rival], options=RULES, deals=2000, seed=2)
        ours = next(row for row in event.standings if row.strategy == "Policy")
        low, high = ours.win_rate_ci
        print(f"Against {rival}: {ours.win_rate:.3f} ({low:.3f} to {high:.3f}) over {event.deals:,} deals")
