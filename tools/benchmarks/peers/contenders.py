"""Who is compared, and how each is installed, trained and asked. Whatever is done is kept in the work folder."""

import hashlib
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

import click

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
# Without the variables that would put other code on the path, or keep byte code from being cached.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")} | {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "PYTHONHASHSEED": "0",
}
INSTALLERS = ("pip", "setuptools", "pkg_resources", "_distutils_hack")
RUNTIMES = {"onnx": "ONNX Runtime", "tflite": "LiteRT"}


@dataclass(frozen=True)
class Contender:
    title: str
    module: str
    environment: str
    scored: bool = True  # trained on the data, so it has an accuracy
    has_model: bool = True  # else its packages are all that it needs


REQUIREMENTS = {
    "snips": ["snips-nlu==0.20.2"],
    "crf": ["python-crfsuite==0.9.12", "scikit-learn==1.9.1"],
    "hassil": ["hassil==3.13.1"],
    "home_assistant": ["hassil==3.13.1", "home-assistant-intents==2026.12.1"],
    "gazetteer": ["gazetteer-matcher==1.2.0", "home-assistant-intents==2026.12.1"],
    "distilbert": ["onnxruntime==1.32.0", "tokenizers==0.23.3"],
    "onnx": [str(ROOT)],
    "tflite": [f"{ROOT}[tflite]"],
}
PEERS = {
    "snips_nlu": Contender("Snips NLU", "peer_snips", "snips"),
    "crf": Contender("CRF + TF-IDF", "peer_crf", "crf"),
    "hassil": Contender("hassil (examples as templates)", "peer_hassil", "hassil"),
    "home_assistant": Contender(
        "hassil (Home Assistant's English)", "peer_home_assistant", "home_assistant", False, False
    ),
    "gazetteer": Contender("gazetteer-matcher", "peer_gazetteer", "gazetteer", False, False),
    "distilbert": Contender("DistilBERT int8", "peer_distilbert", "distilbert", False),
}
MODELS = ("base", "tiny")
OURS = {
    f"{model}_{format}": Contender(f"`{model}`, {runtime}", "ours", format)
    for model in MODELS
    for format, runtime in RUNTIMES.items()
}


def kept(path, compute, stamp=None):
    """What `compute` returned, from a JSON file. It is computed again only for another stamp."""
    mark = path.with_suffix(".stamp")
    if not path.exists() or (stamp and not (mark.exists() and mark.read_text() == stamp)):
        click.echo(f"Making {path}", err=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_text(json.dumps(compute()))
        if stamp:
            mark.write_text(stamp)
    return json.loads(path.read_text())


@cache
def fingerprint(*folders):
    """Of this project's files, so that a change to them is installed or exported afresh."""
    files = [file for folder in folders for file in sorted((ROOT / folder).rglob("*")) if file.is_file()]
    contents = (file.read_bytes() for file in [ROOT / "pyproject.toml", *files] if file.suffix != ".pyc")
    return hashlib.sha256(b"".join(contents)).hexdigest()


def bytes_in(*paths):
    return sum(file.stat().st_size for path in paths for file in (path, *path.rglob("*")) if file.is_file())


def plain(conversations):
    return [
        [
            {"text": t.text, "intent": t.intent, "spans": list(map(astuple, t.spans)), "actions": t.actions}
            for t in turns
        ]
        for turns in conversations
    ]


@contextmanager
def worker(python, module, task, folder):
    """A process that lasts as long as the block, as a function from a request to its reply."""
    command = [python, HERE / "worker.py", module, task, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT, text=True) as child:

        def ask(request):
            print(json.dumps(request), file=child.stdin, flush=True)
            if not (reply := child.stdout.readline()):
                raise click.ClickException(f"{module} failed to {task}, for the reason above.")
            return json.loads(reply)

        yield ask


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    runs: Path
    python37: str

    def install(self, contender):
        """The Python of its own environment, and the bytes of the packages there."""
        name = contender.environment
        folder, requirements = self.work / "envs" / name, REQUIREMENTS[name]
        python = folder / "bin" / "python"

        def install():
            commands = [[self.python37 if name == "snips" else sys.executable, "-m", "venv", folder]]
            pip = [python, "-m", "pip", "install", "--quiet", "--prefer-binary"]
            if name == "snips":  # Python 3.7's own pip cannot go back to a release that suits it
                commands.append([*pip, "pip==24.0"])
            commands.append([*pip, *requirements])
            try:
                for command in commands[(folder / "bin" / "pip").exists() :]:
                    subprocess.run(command, check=True, env=ENVIRONMENT)
            except (OSError, subprocess.CalledProcessError) as error:
                hint = " It needs Python 3.7: name one with --python37." if name == "snips" else ""
                raise click.ClickException(f"{contender.title} could not be installed ({error}).{hint}") from error
            packages = folder.glob("lib/*/site-packages/*")
            return bytes_in(*(path for path in packages if path.name.partition("-")[0] not in INSTALLERS))

        stamp = fingerprint("sdk") if name in RUNTIMES else " ".join(requirements)
        return python, kept(folder / "bytes.json", install, stamp)

    def train(self, peer, conversations, folder):
        """Fills `folder`/model. Returns the processor's seconds."""

        def train():
            # One that does not learn from the data is put together with this project's training packages.
            python = self.install(peer)[0] if peer.scored else sys.executable
            (folder / "model").mkdir(exist_ok=True)
            with worker(python, peer.module, "train", folder / "model") as ask:
                return ask(plain(conversations))

        return kept(folder / "seconds.json", train)

    def answers(self, contender, conversations, folder, stamp=None):
        """Each turn's intent and spans, from the model in `folder`/model, which is shown no labels."""

        def answers():
            questions = [[{"text": t.text, "actions": t.actions} for t in turns] for turns in conversations]
            with worker(self.install(contender)[0], contender.module, "answer", folder / "model") as ask:
                return ask(questions)

        return kept(folder / "answers.json", answers, stamp)
