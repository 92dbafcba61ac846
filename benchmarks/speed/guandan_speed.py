"""Random deals of Guandan a second on one core, with the dealing, beside the Node engine jeff-sun-13/guandan.

python benchmarks/speed/guandan_speed.py --peer ENGINE.mjs

The peer is its `packages/engine` as one ES module. It lists one move for each type and rank, where paiju
draws from all legal moves, with every choice of suits and wild cards.
"""

import argparse
import statistics
import subprocess
from pathlib import Path

import paiju

ROUNDS = 7
PEER_LOOP = """
const engine = await import(process.argv[1]);
const { makeRng, createDeal, legalMoves, applyMoveTrusted, isTerminal, nextInt } = engine;
function play(first, deals) {
  for (let seed = first; seed < first + deals; seed++) {
    let state = createDeal(2, makeRng(seed));
    while (!isTerminal(state)) {
      const moves = legalMoves(state, state.toAct);
      state = applyMoveTrusted(state, moves[nextInt(state.rng, moves.length)]);
    }
  }
}
play(0, 1000);
const started = performance.now();
play(1000, 2000);
console.log(2000 * 1000 / (performance.now() - started));
"""


def peer_rate(peer: Path) -> float:
    command = ["node", "--input-type=module", "--eval", PEER_LOOP, peer.resolve().as_uri()]
    return float(subprocess.run(command, capture_output=True, check=True, text=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, required=True)
    peer = parser.parse_args().peer
    # In turns, so that both meet the same load on the machine.
    rounds = [(peer_rate(peer), paiju.bench("guandan").playouts_per_second) for _ in range(ROUNDS)]
    theirs, ours = map(statistics.median, zip(*rounds, strict=True))
    ratios = [own / other for other, own in rounds]
    print(f"| | deals a second | times the peer |\n|---|---|---|\n| the peer | {theirs:,.0f} | |")
    print(
        f"| paiju | {ours:,.0f} | {statistics.median(ratios):.0f} ({min(ratios):.0f} to {max(ratios):.0f}) |"
    )


if __name__ == "__main__":
    main()
