"""Measures whole data sets through bin/bayan, as a researcher would.

Usage: accuracy.py DATA [NAME...]

Each measurement's pages of results are left under build/reports.
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import derived
from cost import measure

BUILD = Path("build")
SCORES = ["accuracy", "float_accuracy", "top3", "macro_f1", "spoken_right", "spoken_wrong", "unknown_spoken"]
LABELS = "models/phrasebook/starter/labels.tsv"


def evaluate(name: str, seeds: int, *arguments: str | Path) -> None:
    """Prints the mean over seeds of each score, for the whole and for each fold."""
    runs = []
    for seed in range(1, seeds + 1):
        report = BUILD / "reports" / f"{name}-{seed}"
        command = ["bin/bayan", "eval", "--json", f"--seed={seed}", f"--report={report}", *arguments]
        run = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        runs.append([run, *run["folds"]])
    print(f"{name}, in per cent, seeds: {seeds}\n{'':10}", *SCORES, "unknown_takes")
    for rows in zip(*runs, strict=True):
        means = (f"{100 * statistics.mean(row.get(score, 0) for row in rows):{len(score)}.1f}" for score in SCORES)
        print(f"{rows[0].get('name', 'all'):10}", *means, rows[0]["unknown_takes"], flush=True)


def main(data: Path, names: list[str]) -> None:
    """Makes the measurements that are named, or all of them."""
    outside = [f"--unknown={data / name}" for name in ("outside/asl", "talkers")]

    def sentences() -> None:
        folder = derived.sentences(data, BUILD / "sentences", derived.SENTENCES, 720)
        evaluate("simulated-sentences", 1, "--protocol=fixed", folder)

    def scale() -> None:
        folder = derived.arabsign_sized(data, BUILD / "large")
        train = ["bin/bayan", "train", "--out", str(BUILD / "large.bayan"), str(folder)]
        cost = measure(train)
        print(
            f"training on 9,335 clips: {cost.seconds:.0f} s, {cost.cpu:.0f} s of CPU, {cost.megabytes:.0f} MB at most"
        )

    def starter() -> None:
        book = "--phrasebook=models/phrasebook/starter/starter.bayan"
        photos = BUILD / "photos.csv"  # this set writes alif with a hamza
        photos.write_text("id,arabic\n\u0623,\u0627\n10,10\n", encoding="utf-8")
        evaluate("starter-on-photos", 1, book, "--labels", photos, data / "letter-photos")
        evaluate("karsl-letters-digits", 1, "--protocol=fixed", "--labels", LABELS, data / "karsl-letters-digits")

    measurements: dict[str, Callable[[], None]] = {
        "karsl50": lambda: evaluate("karsl50", 1, *outside, data / "karsl50"),
        "mlr511": lambda: evaluate("mlr511", 1, *outside, data / "mlr511"),
        "phrases10": lambda: evaluate("phrases10", 1, "--protocol=kfold", data / "phrases10"),
        "sentences": sentences,
        "scale": scale,
        "starter": starter,
    }
    for name in names or measurements:
        measurements[name]()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
