"""Count the Cortex-A72 instructions that it takes to listen to one utterance, with the demo.

python tools/benchmarks/arm/listening.py QEMU SOUND

QEMU is a qemu-aarch64 that takes plugins.
"""

import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import click
from machines import PROCESSORS, call, python

from slu_sdk.voice import Recogniser, read
from slu_sdk.voice.speech import speech_in

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
# The counting plugin prints its total at each getppid.
GUEST = """
import os, sys
import numpy as np
from slu_sdk.voice import Listener, Recogniser, read

recogniser = Recogniser(threads=1)
sound = np.concatenate([*read(sys.argv[1]), np.zeros(24000, np.float32)])
listener, search = Listener(recogniser=recogniser), recogniser.transcripts
def marked(*arguments):
    os.getppid()
    found = search(*arguments)
    os.getppid()
    return found
recogniser.transcripts = marked
os.getppid()
listener.feed(np.zeros(16000, np.float32))
os.getppid()
results = [result for at in range(0, len(sound), 512) for result in listener.feed(sound[at : at + 512])]
os.getppid()
print(len(results) - 1, "partial results, then", repr(results[-1].text))
"""


@click.command(help=__doc__)
@click.argument("qemu", type=click.Path(exists=True, resolve_path=True))
@click.argument("sound", type=click.Path(exists=True, resolve_path=True))
@click.option("--folder", type=Path, default=PROJECT / "build/arm", help="Where downloads are kept for the next run.")
def main(qemu, sound, folder):
    folder = folder.resolve()
    spoken = speech_in(read(sound), Recogniser().detector()).spoken  # which fetches the models for the guest
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        call(sys.executable, "-m", "build", "--wheel", "--outdir", work, PROJECT)
        platforms = (f"--platform=manylinux{each}_aarch64" for each in ("2014", "_2_28"))
        options = ["--only-binary=:all:", "--python-version=3.11", "--no-compile", "--target", work, *platforms]
        call(sys.executable, "-m", "pip", "install", *options, f"{next(work.glob('*.whl'))}[voice]")
        call("cc", "-O2", "-shared", "-fPIC", "-o", work / "count.so", HERE / "count.c")
        guest = ["-c", GUEST, sound]
        emulator = [qemu, "-plugin", work / "count.so"]
        *marks, heard = python(folder, PROCESSORS["Cortex-A72"], *guest, qemu=emulator, cwd=work).splitlines()
    idle, before, *searches, after = ((int(b) - int(a)) / 1e6 for a, b in pairwise(marks))
    total = before + sum(searches) + after
    print(f"{spoken:.1f} s of speech: {heard}\nMillions of instructions:")
    print(f"{int(marks[0]) / 1e6:.0f} to start, {idle:.0f} for a second of silence")
    print(f"{total / spoken:.0f} for a second of speech, in all; {searches[-1]:.0f} for the last search")


if __name__ == "__main__":
    main()
