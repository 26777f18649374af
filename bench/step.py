"""Compares the time of a training step with PyTorch's, for the same network, batch and cores.

Usage: step.py NN_TEST_BINARY
"""

import re
import statistics
import sys
import time

import torch

from cost import measure
from networks import Bayan

ROUNDS, STEPS, CORES = 5, 100, 2


def peer() -> float:
    """Returns PyTorch's milliseconds for a step."""
    network = Bayan(features=230, wide=256, narrow=128, units=64, outputs=128)
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    x, y = torch.randn(192, 16, 230), torch.arange(192) ^ 1  # Each sample has one partner.
    for step in range(-20, STEPS):  # the first few warm it up
        if step == 0:
            began = time.perf_counter()
        optimiser.zero_grad()
        vectors = torch.nn.functional.normalize(network(x))
        torch.nn.functional.cross_entropy(12 * vectors @ vectors.T, y).backward()
        optimiser.step()
    return 1000 * (time.perf_counter() - began) / STEPS


def ours(binary: str) -> float:
    """Returns Bayan's milliseconds for a step."""
    output = measure([binary, "-test.run=^$", "-test.bench=Step", f"-test.benchtime={STEPS}x"]).output
    return float(re.findall(r"(\d+) ns/op", output)[0]) / 1e6


if __name__ == "__main__":
    torch.set_num_threads(CORES)
    rounds = [(ours(sys.argv[1]), peer()) for _ in range(ROUNDS)]
    bayan, pytorch = map(statistics.median, zip(*rounds, strict=True))
    print(f"a step takes {bayan:.2f} ms in Bayan and {pytorch:.2f} ms in PyTorch: {bayan / pytorch:.2f} of its time")
