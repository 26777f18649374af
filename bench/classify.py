"""Compares the time from a segment to its answer with that of the paper's network in PyTorch.

Usage: classify.py RECOGNISE_TEST_BINARY

Bayan's time is of all its windows, with their features and its decoder. PyTorch's is of the network alone, on the
one thread that is fastest for it.
"""

import re
import statistics
import sys
import time

import torch

from cost import measure
from networks import Recurrent

ROUNDS, RUNS = 5, 500


def peer() -> float:
    """Returns PyTorch's milliseconds for a segment."""
    network = Recurrent(torch.nn.LSTM, [225, 64, 32], 50, both_ways=True).eval()
    x = torch.randn(1, 80, 225)
    for run in range(-50, RUNS):  # the first few warm it up
        if run == 0:
            began = time.perf_counter()
        network(x)
    return 1000 * (time.perf_counter() - began) / RUNS


def ours(binary: str) -> float:
    """Returns Bayan's milliseconds for a segment."""
    output = measure([binary, "-test.run=^$", "-test.bench=Answer/starter", f"-test.benchtime={RUNS}x"]).output
    return float(re.findall(r"(\d+) ns/op", output)[0]) / 1e6


if __name__ == "__main__":
    torch.set_num_threads(1)
    with torch.inference_mode():
        rounds = [(ours(sys.argv[1]), peer()) for _ in range(ROUNDS)]
    bayan, pytorch = map(statistics.median, zip(*rounds, strict=True))
    print(f"a segment takes {bayan:.3f} ms in Bayan and {pytorch:.3f} ms in PyTorch: {bayan / pytorch:.1f} of its time")
