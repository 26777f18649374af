"""Compares the cameras that a hub serves in real time with those that MediaPipe Holistic could.

Usage: hub.py BAYAN VIDEO...

The videos are joined into one, of people who never stop signing. Each camera of a running hub
gets it in real time, and Holistic reads the same pictures from a file. A core serves as many
cameras as one camera's CPU time goes into a second, so other work on the machine changes little.
"""

import base64
import http.client
import json
import math
import os
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import holistic
from cost import measure

FPS, PAGE_FPS = 30, 15
SETTLING, SECONDS = 8, 25
PASSWORD = "the bench's password"
CORES = len(os.sched_getaffinity(0))


def free_port() -> int:
    """Returns one on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


@contextmanager
def running(*command: str | Path) -> Iterator[int]:
    """Runs a program, and gives its process id."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process.pid
        finally:
            process.kill()


class Caller:
    """One connection to a hub, over HTTPS."""

    def __init__(self, port: int, work: Path, token: str = "") -> None:
        trust = ssl.create_default_context(cafile=work / "hub-authority.pem")
        self.connection = http.client.HTTPSConnection("127.0.0.1", port, context=trust)
        login = "Basic " + base64.b64encode(f":{PASSWORD}".encode()).decode()
        self.headers = {"Authorization": f"Bearer {token}" if token else login, "Accept": "application/json"}

    def call(self, method: str, path: str, body: bytes | str = b"") -> bytes:
        """Returns the answer, which must not be a refusal."""
        self.connection.request(method, path, body, self.headers)
        response = self.connection.getresponse()
        text = response.read()
        if response.status >= 300:
            raise RuntimeError(text.decode())
        return text


Attach = Callable[[ExitStack, Callable[[str], Caller], int], None]


def stream(video: Path) -> Attach:
    """Attaches network cameras, which send H.264."""

    def attach(stack: ExitStack, caller: Callable[[str], Caller], number: int) -> None:
        url = f"http://127.0.0.1:{free_port()}"
        play = ["-re", "-stream_loop", "-1", "-ss", str(2 * number), "-i", str(video), "-c", "copy"]
        stack.enter_context(running("ffmpeg", *play, "-f", "mpegts", "-listen", "1", url))
        caller("").call("POST", "/api/cameras", json.dumps({"id": f"c{number}", "url": url}))

    return attach


def page(frames: list[bytes]) -> Attach:
    """Attaches phones, which send JPEG files as the camera's page does."""

    def attach(stack: ExitStack, caller: Callable[[str], Caller], number: int) -> None:
        link = json.loads(caller("").call("POST", "/api/cameras", json.dumps({"id": f"c{number}"})))["url"]
        token = json.loads(caller("").call("GET", link[link.index("/pair") :]))["token"]
        phone, over = caller(token), threading.Event()

        def film() -> None:
            while not over.wait(-time.monotonic() % (1 / PAGE_FPS)):
                frame = frames[int((time.monotonic() + 2 * number) * FPS) % len(frames)]
                phone.call("POST", f"/api/cameras/c{number}/frames", frame)

        filming = threading.Thread(target=film)
        filming.start()
        stack.callback(filming.join)
        stack.callback(over.set)

    return attach


def cpu(pid: int) -> float:
    """Returns a process's user and system seconds."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def serve(bayan: str, name: str, attach: Attach, cameras: int, theirs: float) -> None:
    """Prints a row for a hub with some cameras. Theirs is the cores that Holistic needs for one."""
    with ExitStack() as stack:
        work, port = Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port()
        settings = f'state = "."\n[pages]\ncertificate = "auto"\n[hub]\npassword = "{PASSWORD}"\ncameras = {cameras}'
        (work / "bayan.toml").write_text(settings)
        flags = ["--broker", stack.enter_context(holistic.broker()), "--listen", f"127.0.0.1:{port}"]
        pid = stack.enter_context(running(bayan, "hub", "--config", work / "bayan.toml", *flags))
        while not (work / "hub-access.txt").exists():
            time.sleep(0.1)
        for number in range(cameras):
            attach(stack, lambda token: Caller(port, work, token), number)
        time.sleep(SETTLING)
        before, began, reports = cpu(pid), time.monotonic(), []
        while time.monotonic() - began < SECONDS:
            time.sleep(5)
            reports += [counter["stats"] for counter in json.loads(Caller(port, work).call("GET", "/api/counters"))]
        ours = (cpu(pid) - before) / (time.monotonic() - began) / cameras
        megabytes = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
    tracked = sum(report["tracked_fps"] for report in reports) / len(reports)
    effort = "full" if all(report["effort"] == "full" for report in reports) else "less"
    print(
        f"{name:24}{cameras:8}{tracked:9.1f}{effort:>8}{megabytes:6.0f}{1 / ours:7.2f}{1 / theirs:10.2f}"
        f"{theirs / ours:7.1f}{os.getloadavg()[0]:6.1f}",
        flush=True,
    )


def main(bayan: str, videos: list[str], work: Path) -> None:
    """Runs each kind of camera with one for each core, and then with four times what Holistic could serve."""
    if not os.path.exists(videos[0]):
        sys.exit(f"{videos[0]} is not there: set DATA to the folder of recordings")
    joined, ffmpeg = work / "joined.mp4", ["ffmpeg", "-v", "error"]
    inputs = [argument for video in videos for argument in ("-i", video)]
    encoding = ["-r", str(FPS), "-g", str(FPS), "-bf", "0", "-preset", "veryfast"]
    subprocess.run([*ffmpeg, *inputs, "-filter_complex", f"concat=n={len(videos)}", *encoding, joined], check=True)
    subprocess.run([*ffmpeg, "-i", joined, "-q:v", "4", work / "%05d.jpg"], check=True)
    frames, seconds = measure([sys.executable, holistic.__file__, "--peer", "holistic", str(joined)]).output.split()
    theirs = FPS * float(seconds) / int(frames)

    print(f"{'':55}cameras for a core")
    print(f"{'':24} cameras  tracked  effort    MB  Bayan  Holistic  times  load")
    pictures = [path.read_bytes() for path in sorted(work.glob("*.jpg"))]
    for name, attach in {"H.264 stream": stream(joined), "phone, over HTTPS": page(pictures)}.items():
        for cameras in CORES, math.ceil(4 * CORES / theirs):
            serve(bayan, name, attach, cameras, theirs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2:], Path(scratch))
