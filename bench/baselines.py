"""Measures the two published systems on the splits that `bayan eval` uses.

Usage: baselines.py DATA

The first is BenAbdennour et al. (Sensors, 2026), with its LSTM, GRU and Transformer variants.
The second is "Real-Time Arabic Sign Language Recognition Using a Hybrid Deep Learning Model".

Both get MediaPipe Holistic's own landmarks of whole takes, so no segment is missed, and the
centring of the code that appears to be the first one's, which does better than its paper's.
"""

import copy
import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from torch import nn

from networks import Recurrent, Transformer, lenet

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
EPOCHS, PATIENCE, BATCH = 50, 10, 32

# By name: the frames that it reads, and the network for a number of classes.
MOVING: dict[str, tuple[int, Callable[[int], nn.Module]]] = {
    "first: BiLSTM": (80, lambda classes: Recurrent(nn.LSTM, [225, 64, 32], classes, both_ways=True)),
    "first: LSTM": (80, lambda classes: Recurrent(nn.LSTM, [225, 64, 32], classes, both_ways=False)),
    "first: GRU": (80, lambda classes: Recurrent(nn.GRU, [225, 64, 32], classes, both_ways=False)),
    "first: Transformer": (80, lambda classes: Transformer(80, 225, classes)),
    "second: LSTM": (30, lambda classes: Recurrent(nn.LSTM, [225, 64, 128, 64], classes, both_ways=False)),
}


def features(path: Path, frames: int) -> Floats:
    """Resamples a take, with the pose and each hand centred and scaled on its own points 11 and 12."""
    take = np.load(path)
    take = take[np.linspace(0, len(take) - 1, frames).round().astype(int)]
    blocks = [take[:, :132].reshape(-1, 33, 4)[..., :3], *take[:, 132:].reshape(-1, 2, 21, 3).swapaxes(0, 1)]
    scaled = []
    for block in blocks:
        span = np.linalg.norm(block[:, 11] - block[:, 12], axis=1).clip(1e-3)[:, None, None]
        scaled.append((block - block[:, 11:13].mean(axis=1, keepdims=True)) / span)
    return np.concatenate(scaled, axis=1, dtype=np.float32).reshape(frames, 225)


def fit(network: nn.Module, x: Floats, y: Ints, train: Mask, validation: Mask) -> Ints:
    """Trains, keeps the epoch that is best on the validation takes if there are any, and answers every take."""
    axes = tuple(range(x.ndim - 1))
    inputs = torch.from_numpy((x - x[train].mean(axes)) / (x[train].std(axes) + 1e-6))
    labels, indices = torch.from_numpy(y), torch.from_numpy(np.flatnonzero(train))
    optimiser = torch.optim.Adam(network.parameters(), 0.001)

    def answers(of: nn.Module, takes: Mask) -> Ints:
        with torch.no_grad():
            return np.asarray(of.eval()(inputs[takes]).argmax(1))

    best, best_score, best_epoch = network, -1.0, 0
    for epoch in range(EPOCHS):
        network.train()
        for batch in indices[torch.randperm(len(indices))].split(BATCH):
            optimiser.zero_grad()
            nn.functional.cross_entropy(network(inputs[batch]), labels[batch]).backward()
            optimiser.step()
        if validation.any():
            score = float((answers(network, validation) == y[validation]).mean())
            if score > best_score:
                best, best_score, best_epoch = copy.deepcopy(network), score, epoch
            if epoch - best_epoch >= PATIENCE:
                break
    return answers(best, np.ones_like(train))


def moving(folder: Path) -> None:
    """Leaves out each signer. The next one validates, unless that would leave only one to train on."""
    paths = sorted(folder.glob("*/*/*.npy"))
    _, signers = np.unique([path.parts[-3] for path in paths], return_inverse=True)
    _, y = np.unique([path.parts[-2] for path in paths], return_inverse=True)
    count = signers.max() + 1
    for name, (frames, make) in MOVING.items():
        x, right = np.stack([features(path, frames) for path in paths]), 0
        for signer in range(count):
            test, validation = signers == signer, (signers == (signer + 1) % count) & (count > 3)
            right += int((fit(make(int(y.max()) + 1), x, y, ~test & ~validation, validation) == y)[test].sum())
        print(f"{folder.name:16}{name:22}{100 * right / len(y):5.1f}%", flush=True)


def static(path: Path) -> None:
    """Tests on arsl28 in five folds, and across its two sources."""
    hands = json.loads(path.read_text())
    x = (
        np.array([hands[label] for label in sorted(hands)], np.float32)
        .reshape(-1, 21, 2)
        .swapaxes(1, 2)
        .reshape(-1, 42)
    )
    places = np.arange(len(x))
    y = places // 40
    systems: dict[str, Callable[[Mask], Ints]] = {
        "second: random forest": lambda train: (
            RandomForestClassifier(300, random_state=1).fit(x[train], y[train]).predict(x)
        ),
        "second: LeNet": lambda train: fit(lenet(len(hands)), x, y, train, np.zeros_like(train)),
    }
    for split, folds in ("arsl28 5-fold", places % 5), ("arsl28 sources", places % 40 // 20):
        for name, answer in systems.items():
            right = sum((answer(folds != fold) == y)[folds == fold].sum() for fold in np.unique(folds))
            print(f"{split:16}{name:22}{100 * right / len(y):5.1f}%", flush=True)


if __name__ == "__main__":
    torch.manual_seed(1)
    data = Path(sys.argv[1])
    moving(data / "reference/karsl50")
    moving(data / "mlr511")
    static(data / "letters/arsl28-normalised.json")
