"""What a device that runs unattended relies on. The properties of one parse are in test_parser.py."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from small_sources import SOURCES, save

from slu_data import sources
from slu_data.files import replacing
from slu_sdk import Parser, SluError
from slu_sdk.model import bundle
from slu_tools.repl.teaching import Teacher

resource = pytest.importorskip("resource")

NOW = datetime(2026, 3, 10, 9, tzinfo=UTC)
DEMOS = [bundle.demo().with_name(f"demo.{format}.slu") for format in ("onnx", "tflite")]


@pytest.fixture(scope="module", params=DEMOS, ids=lambda path: path.name)
def parser(request):
    return Parser(request.param)


def python(program, *arguments, under=(), **options):
    command = [*under, sys.executable, "-B", "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_eight_threads_give_the_results_of_one(parser):
    def talk(number):
        dialog, stream = parser.dialog(), parser.stream(now=NOW)
        turns = [f"set a timer for {number} minutes", "turn on the kitchen lights" + " please" * (number % 5), "off"]
        partials = [stream.push(word).to_dict() for word in turns[0].split()]
        return partials, stream.finish().to_dict(), [dialog.parse(turn, now=NOW).to_dict() for turn in turns]

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(talk, range(2, 42)))
    finally:
        sys.setswitchinterval(usual)
    assert together == list(map(talk, range(2, 42)))


ODD = st.text(st.characters() | st.sampled_from("\ud800\udfff\0\u200d\u202e\u0301İßﬁ½²٣"), max_size=4)
COMMANDS = ["dim the kitchen to 65 percent", "text Ana see you at 6:45", "set a timer for ten minutes", "add milk"]


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.sampled_from(COMMANDS), st.lists(st.tuples(st.integers(0, 30), ODD), max_size=3))
def test_odd_characters_inside_a_command(parser, text, insertions):
    for at, odd in insertions:
        text = text[:at] + odd + text[at:]
    result, stream = parser.parse(text, now=NOW), parser.stream(now=NOW)
    for end in range(0, len(text), 7):
        stream.update(text[:end])
    stream.update(text)
    assert stream.finish() == result
    assert all(slot.resolved for command in result.commands for slot in command.slots)
    assert all(text[slot.start : slot.end] == slot.text for part in (result, *result.parts) for slot in part.slots)


@pytest.mark.parametrize("demo", DEMOS, ids=lambda path: path.name)
def test_a_bundle_that_is_cut_or_changed_anywhere_is_refused(tmp_path, demo):
    data = demo.read_bytes()
    with zipfile.ZipFile(demo) as archive:
        middles = [member.header_offset + 30 + member.compress_size // 2 for member in archive.infolist()]
    damaged = [data[:end] for end in (0, 3, len(data) // 2, -30, -8, -1)]
    for content in (*damaged, *(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in middles)):
        (tmp_path / "home.slu").write_bytes(content)
        with pytest.raises(SluError, match=r"home\.slu: damaged"):
            Parser(tmp_path / "home.slu")


def test_a_manifest_from_another_writer_is_checked(tmp_path):
    with zipfile.ZipFile(DEMOS[0]) as demo, zipfile.ZipFile(tmp_path / "home.slu", "w") as archive:
        manifest = json.dumps(json.loads(demo.read("manifest.json")) | {"threshold": "high"}).encode()
        archive.writestr("manifest.json", manifest)
        archive.comment = bundle.checksum(manifest).encode()
    with pytest.raises(SluError, match="no valid 'threshold'"):
        Parser(tmp_path / "home.slu")


DEVICE = """
import sys
from slu_sdk import Parser
def use(path):
    parser = Parser(path)
    assert parser.dialog().parse("set an alarm for six tomorrow").ready and parser.stream().push("turn on").ranking
"""


def test_a_bundle_runs_no_code_and_unpacks_nothing(tmp_path):
    for demo in DEMOS:
        with zipfile.ZipFile(shutil.copy(demo, tmp_path), "a") as archive:
            for name in ("../escaped.txt", "__main__.py", "json.py", "model.pkl"):
                archive.writestr(name, "raise SystemExit(9)")
    watch = """
for path in sys.argv[1:3]:
    use(path)  # what Python itself imports is now loaded
seen = []
sys.addaudithook(lambda event, _: seen.append(event))
for path in sys.argv[3:]:
    use(path)
print(*set(seen))
"""
    (tmp_path / "work").mkdir()
    run = python(DEVICE + watch, *DEMOS, *tmp_path.glob("*.slu"), cwd=tmp_path / "work", check=True)
    assert "open" in run.stdout.split()
    assert not re.findall(r"\b(?:exec|compile|pickle|marshal|subprocess|socket|os\.(?:system|mkdir))\S*", run.stdout)
    assert {file.name for file in tmp_path.rglob("*")} == {"work", *(demo.name for demo in DEMOS)}


@pytest.mark.skipif(not shutil.which("strace"), reason="only strace sees what a runtime does in C++")
def test_the_device_opens_no_socket_and_writes_no_file(tmp_path):
    strace = ["strace", "-f", "-o", tmp_path / "calls", "-e", "trace=%network,?open,openat,?mkdir,mkdirat,?creat"]
    if python("pass", under=strace).returncode:
        pytest.skip("tracing is not allowed here")
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    python(DEVICE + "for path in sys.argv[1:]: use(path)", *DEMOS, under=strace, env=environment, check=True)
    calls = (tmp_path / "calls").read_text().splitlines()
    assert any("demo.tflite.slu" in call for call in calls)
    writes = [call for call in calls if re.search(r"socket|mkdir|creat\(|O_WRONLY|O_RDWR", call)]
    assert [call for call in writes if os.devnull not in call] == []


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path, SOURCES["assistant"])


def test_a_kill_leaves_the_file_whole_and_drafts_do_not_pile_up(folder):
    teach = """
import os, pathlib, signal, sys
from slu_tools.repl.teaching import Teacher
os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
Teacher(pathlib.Path(sys.argv[1])).teach("set_heating", "be cosy")
"""
    before = sources.read(folder).assistant
    for _ in range(2):
        assert python(teach, folder).returncode == -signal.SIGKILL
    (draft,) = folder.glob("*.draft")
    assert "be cosy" in draft.read_text("utf-8")
    assert sources.read(folder).assistant == before
    Teacher(folder).teach("set_heating", "be cosy")
    assert os.listdir(folder) == ["assistant.yaml"]  # noqa: PTH208


def test_a_full_disk_leaves_the_file_whole(folder):
    teacher, usual = Teacher(folder), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        with pytest.raises(SluError, match=r"assistant\.yaml: cannot be written"):
            teacher.teach("set_heating", "be cosy")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert {file.name: file.read_text("utf-8") for file in folder.iterdir()} == SOURCES["assistant"]


def test_only_a_files_own_drafts_are_cleared(tmp_path):
    save(tmp_path, {".a.slu.1f.draft": "", ".a.slu.old.1f.draft": "", ".a.slu.mine.draft": ""})
    with replacing(tmp_path / "a.slu") as draft:
        draft.write_text("new")
    assert {file.name for file in tmp_path.iterdir()} == {"a.slu", ".a.slu.old.1f.draft", ".a.slu.mine.draft"}


@pytest.mark.parametrize(("name", "message"), [("pipe", "a pipe"), ("", "a folder"), ("x" * 300, "too long")], ids=len)
def test_what_is_no_file_is_not_replaced(tmp_path, name, message):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(SluError, match=message), replacing(tmp_path / name) as draft:
        draft.write_text("new")
    assert (tmp_path / "pipe").is_fifo()


def test_input_past_a_limit_is_refused_under_a_cap(tmp_path):
    def sentence(template, rules=""):
        return f"rules: {{{rules}}}\nintents: {{a: {{sentences: ['{template}']}}}}"

    laughs = "a0: &a0 [ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
    doubling = ", ".join(f"r{n}: <r{n + 1}> <r{n + 1}>" for n in range(20))
    wide = {f"x{n}": {"range": {"from": n, "to": 19_000, "multiplier": 2}} for n in range(999)}
    blocks = {"A": {"data": [{"sentences": [f"{{{name}}}" for name in wide]}]}}
    cases = {
        "aliases.yaml": (laughs, "aliases expand"),
        "deep.yaml": ("[" * 10**6, "nested more than"),
        "brackets.yaml": (sentence("(" * 40_000 + ")" * 40_000), "nested more than"),
        "rules.yaml": (sentence("<r0>", f"{doubling}, r20: a"), "over 5,000 characters"),
        "language.yaml": (f"language: en{'_a' * 999}!", "not a language code"),
        "names.yaml": (f"lists: {{x: [{{a: [{'b,' * 200_000}]}}]}}", "over 200,000 names"),
        "ranges.json": (json.dumps({"language": "tlh", "intents": blocks, "lists": wide}), "over 200,000 names"),
        "deep.json": ('{"automatically_extensible": ' + "[" * 10**6, "nested too deeply"),
        "names.ini": (f"[A]\n({'(a|b) ' * 17}{'word ' * 300}){{x}}", "characters of names"),
        "cell.csv": (f"text,intent\n{'a' * 10**6},b", "field limit"),
        "large.yaml": ("", "larger than 64 MB"),
        "manifest.slu": ("", "limit of 1 MB"),
        "graph.slu": ("", "limit of 512 MB"),
    }
    save(tmp_path, {name: text for name, (text, _) in cases.items()})
    os.truncate(tmp_path / "large.yaml", 2**26 + 1)
    with zipfile.ZipFile(tmp_path / "manifest.slu", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", "[" + "[]," * 10**6)
    with zipfile.ZipFile(tmp_path / "graph.slu", "w") as archive:
        archive.writestr("step.onnx", "")
        archive.getinfo("step.onnx").file_size = 2**30
    program = """
import pathlib, resource, sys
from slu_data import sources
from slu_sdk import Parser, SluError
resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))  # ends a runaway
for path in map(pathlib.Path, sys.argv[1:]):
    try:
        print(bool((Parser if path.suffix == ".slu" else sources.read)(path)))
    except SluError as error:
        print(error)
"""
    run = python(program, *cases, cwd=tmp_path, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}, check=True)
    for (_, message), told in zip(cases.values(), run.stdout.splitlines(), strict=True):
        assert message in told
