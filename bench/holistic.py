"""Compares Bayan's CPU time and memory with MediaPipe's, over the same videos.

Usage: holistic.py BAYAN VIDEO...

CPU time is user plus system time of the whole process, decoding included. MediaPipe's start-up
is taken off and Bayan's is left in. MediaPipe runs through all the files without a restart,
which spares it its detector. Bayan's time is the median of three runs.
"""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cost import measure

PEERS = "holistic", "pose-and-lite-hands"
EMPTY_SECONDS = 60


def peer(name: str, videos: list[str]) -> None:
    """Runs MediaPipe, and prints the frames that it read and its CPU time after start-up."""
    import cv2
    import numpy
    from mediapipe import solutions

    if name == "holistic":
        parts = [solutions.holistic.Holistic(model_complexity=1)]
    else:
        parts = [solutions.pose.Pose(model_complexity=1), solutions.hands.Hands(model_complexity=0)]
    for part in parts:
        part.process(numpy.zeros((480, 640, 3), numpy.uint8))  # it loads its networks on first use
    frames, started = 0, time.process_time()
    for video in videos:
        capture = cv2.VideoCapture(video)
        while (picture := capture.read()[1]) is not None:
            picture = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
            for part in parts:
                part.process(picture)
            frames += 1
    print(frames, time.process_time() - started)


def remake(videos: list[str], folder: Path, filters: str) -> list[str]:
    """Returns copies of videos through FFmpeg's filters, at its usual quality."""
    folder.mkdir()
    copies = [str(folder / f"{Path(video).stem}.mp4") for video in videos]
    for video, copy in zip(videos, copies, strict=True):
        subprocess.run(["ffmpeg", "-v", "error", "-i", video, "-vf", filters, copy], check=True)
    return copies


@contextmanager
def broker() -> Iterator[str]:
    """Runs a Mosquitto on loopback, and gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    path = {"PATH": os.environ["PATH"] + ":/usr/sbin"}
    with subprocess.Popen(["mosquitto", "-p", str(port)], env=path, stderr=subprocess.DEVNULL) as process:
        try:
            yield f"tcp://127.0.0.1:{port}"
        finally:
            process.terminate()


def compare(videos: list[str], cases: dict[str, list[str]], rounds: int = 3) -> None:
    """Prints a row for each of Bayan's commands over these videos."""
    theirs = [measure([sys.executable, __file__, "--peer", name, *videos]) for name in PEERS]
    frames = int(theirs[0].output.split()[0])
    holistic, lighter = (1000 * float(cost.output.split()[1]) / frames for cost in theirs)
    for name, command in cases.items():
        costs = [measure([*command, *videos]) for _ in range(rounds)]
        ours = 1000 * statistics.median(cost.cpu for cost in costs) / frames
        memory = max(cost.megabytes for cost in costs)
        print(
            f"{name:28}{ours:6.2f}{holistic:10.2f}{holistic / ours:7.1f}{lighter:12.2f}{lighter / ours:7.1f}"
            f"{memory:6.0f}{theirs[0].megabytes:10.0f}{memory / theirs[0].megabytes:7.2f}",
            flush=True,
        )


def main(bayan: str, videos: list[str], work: Path) -> None:
    """Runs every case."""
    if not os.path.exists(videos[0]):
        sys.exit(f"{videos[0]} is not there: set DATA to the folder of recordings")
    print(f"{'':28}{'ms of CPU for a frame':42}{'MB at most'}")
    print(f"{'':28} Bayan  Holistic  times  Pose+Hands  times Bayan  Holistic  ratio")
    recognize = [bayan, "recognize"]
    landmarks = [bayan, "landmarks", "--out", str(work)]
    compare(videos, {"recognize, 640x480, 30 fps": recognize, "landmarks, 640x480, 30 fps": landmarks})
    compare(remake(videos, work / "slow", "fps=15"), {"recognize, 640x480, 15 fps": recognize})
    compare(remake(videos, work / "large", "scale=960:720,pad=1280:720:160"), {"recognize, 720p, 30 fps": recognize})
    # A corner of a real room, with its camera's noise, played over and over.
    room = f"crop=120:90:0:0,scale=640:480,loop=-1:45,setpts=N/30/TB,trim=duration={EMPTY_SECONDS}"
    with broker() as address:
        run = [bayan, "run", "--broker", address, "--source"]
        compare(remake(videos[:1], work / "empty", room), {"run, an empty scene": run}, rounds=1)


if __name__ == "__main__":
    if sys.argv[1] == "--peer":
        peer(sys.argv[2], sys.argv[3:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(sys.argv[1], sys.argv[2:], Path(scratch))
