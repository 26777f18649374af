"""Makes the data sets that are derived from the recordings. They go under build/, and are never committed."""

import itertools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Take = NDArray[np.float32]

# Signs of mlr511 by number. Each pair differs only in order, or in one sign.
SENTENCES = [
    (1, 6), (6, 1), (2, 9, 5), (2, 9, 10), (6, 7, 3), (6, 8, 3),
    (6, 9, 5, 3), (6, 5, 9, 3), (1, 6, 4, 10), (2, 6, 4, 10), (7, 8, 9), (9, 8, 7),
]  # fmt: skip
SHOULDER_X, SHOULDER_Y, WRIST_Y = [44, 48], [45, 49], [61, 65]  # columns of a landmark array
ASPECT = 16 / 9


def join(takes: list[Take]) -> Take:
    """Runs takes together as one sentence: the hands do not come to rest between its signs."""
    parts = []
    for i, take in enumerate(takes):
        width = ASPECT * np.abs(np.diff(take[:, SHOULDER_X]))[:, 0]
        drop = (take[:, WRIST_Y].min(axis=1) - take[:, SHOULDER_Y].mean(axis=1)) / width
        raised = np.flatnonzero(drop <= max(0.7, drop.min() + 0.1))
        parts.append(take[raised[0] if i else 0 : raised[-1] + 1 if i < len(takes) - 1 else None])
    return np.concatenate(parts)


def sentences(data: Path, out: Path, texts: list[tuple[int, ...]], count: int) -> Path:
    """Writes a number of simulated sentences, each from one signer's own takes."""
    rng = np.random.default_rng(1)
    signers = sorted((data / "mlr511").glob("user*"))
    for i, (signer, signs) in zip(range(count), itertools.cycle(itertools.product(signers, texts))):
        files = [sorted((signer / f"G{sign:02}").glob("*.npy")) for sign in signs]
        folder = out / signer.name / "-".join(map(str, signs))
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / f"{i}.npy", join([np.load(takes[rng.integers(len(takes))]) for takes in files]))
    (out / "dataset.toml").write_text(f"fps = 15\naspect = {ASPECT}\n")
    return out


def arabsign_sized(data: Path, out: Path) -> Path:
    """Writes 9,335 clips of 50 sentences by 6 signers, as ArabSign has."""
    orders = list(itertools.permutations(range(1, 11), 3))
    return sentences(data, out, [*orders[:: len(orders) // 50][:50]], 9335)
