"""The same house behind another recogniser, here PocketSphinx (pip install pocketsphinx).

arecord -q -r 16000 -f S16_LE -t raw | python examples/voice/other_recogniser.py
"""

import sys

from house import House
from pocketsphinx import Decoder, Vad

from slu_sdk import Parser

house, dialog, decoder, detector = House(), Parser().dialog(), Decoder(), Vad()
stream, silence = None, 0.0


def words() -> str:
    return decoder.hyp().hypstr if decoder.hyp() else ""


while len(frame := sys.stdin.buffer.read(detector.frame_bytes)) == detector.frame_bytes:
    silence = 0.0 if detector.is_speech(frame) else silence + detector.frame_length
    if stream is None:
        if silence:
            continue
        decoder.start_utt()
        stream = dialog.stream()
    decoder.process_raw(frame)
    partial = stream.update(words())
    if silence > (0.3 if partial.complete else 1.2):  # seconds; a whole command needs a shorter wait
        decoder.end_utt()
        if words():
            print(house.answer(stream.finish(words())), flush=True)
        stream = None
