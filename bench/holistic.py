"""Compares the CPU time of `bayan recognize` with MediaPipe Holistic's, over the same videos.

Usage: holistic.py BAYAN VIDEO...

CPU time is user plus system time of the whole process, decoding included. Holistic's start-up
is taken off and Bayan's is left in. Holistic runs through all the files without a restart,
which spares it its detector.
"""

import os
import statistics
import sys
import time

from cost import measure

ROUNDS = 3
TARGET = 2.0


def peer(videos: list[str]) -> None:
    """Runs Holistic, and prints the frames that it read and its CPU time after start-up."""
    import cv2
    import mediapipe
    import numpy

    with mediapipe.solutions.holistic.Holistic(model_complexity=1) as holistic:
        holistic.process(numpy.zeros((480, 640, 3), numpy.uint8))  # it loads its networks on first use
        frames, started = 0, time.process_time()
        for video in videos:
            capture = cv2.VideoCapture(video)
            while (picture := capture.read()[1]) is not None:
                holistic.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
                frames += 1
        print(frames, time.process_time() - started)


def main(bayan: str, videos: list[str]) -> None:
    """Runs the two in turn, and prints the medians."""
    if not os.path.exists(videos[0]):
        sys.exit(f"{videos[0]} is not there: set DATA to the folder of recordings")
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(measure([bayan, "recognize", *videos]))
        theirs.append(measure([sys.executable, __file__, "--peer", *videos]))
    frames = int(theirs[0].output.split()[0])
    our_cpu = statistics.median(cost.cpu for cost in ours)
    their_cpu = statistics.median(float(cost.output.split()[1]) for cost in theirs)
    print(f"{len(videos)} videos, {frames} frames, median of {ROUNDS} rounds")
    for name, cpu, costs in ("MediaPipe Holistic", their_cpu, theirs), ("bayan recognize", our_cpu, ours):
        memory = max(cost.megabytes for cost in costs)
        print(f"{name:20}{cpu:7.1f} s of CPU{1000 * cpu / frames:7.1f} ms a frame{memory:6.0f} MB at most")
    print(f"Bayan uses {their_cpu / our_cpu:.2f} times less CPU; the target is {TARGET:g}")


if __name__ == "__main__":
    if sys.argv[1] == "--peer":
        peer(sys.argv[2:])
    else:
        main(sys.argv[1], sys.argv[2:])
