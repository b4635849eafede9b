"""`slu heatmap`."""

from pathlib import Path
from xml.etree import ElementTree

import click
import numpy as np

from slu_data.files import replacing
from slu_sdk import SluError
from slu_sdk.model import bundle, context
from slu_sdk.model.network import Network, StepCache
from slu_sdk.model.tags import Floats
from slu_sdk.text.lists import Lists
from slu_sdk.text.vocabulary import MAX_WORDS
from slu_sdk.text.words import keys
from slu_tools import outputs
from slu_tools.terminal import PATH, force_option, model_option, printable

_SHADES = "·░▒▓█"
_OPENING = '<svg class="slu-heatmap" '
_CELL, _LETTER = 20, 8  # pixels


@click.command()
@click.argument("text", nargs=-1, required=True)
@model_option
@click.option("-o", "--output", type=PATH, help="Draw it in this .svg file, rather than in the terminal.")
@force_option
def heatmap(text: tuple[str, ...], model: Path | None, output: Path | None, force: bool) -> None:
    """Show which slots of the key-value memory each word of TEXT addresses."""
    words = list(keys(" ".join(text)))
    if not 0 < len(words) <= MAX_WORDS:
        raise SluError(f"A heat map needs 1 to {MAX_WORDS} words, not {len(words)}.")
    if output and output.suffix.lower() != ".svg":
        raise SluError(f"{output}: the picture is an SVG. Give it a name that ends in .svg.")
    if output:
        outputs.check_text(output, [model], force, (".svg",), _OPENING)
    labels, weights = _addresses(bundle.load(model or bundle.demo()), words)
    if output:
        with replacing(output) as draft:
            ElementTree.ElementTree(_picture(labels, weights)).write(draft, encoding="utf-8")
        return
    width = max(map(len, labels))
    click.echo(" " * width + "".join(f"{slot:>3}" for slot in range(1, weights.shape[1] + 1)))
    for label, row in zip(labels, weights, strict=True):
        click.echo(label.ljust(width) + "".join(f" {_shade(weight) * 2}" for weight in row))


def _shade(weight: float) -> str:
    """The root lets a weight that is only somewhat above an even share show."""
    return _SHADES[min(int(len(_SHADES) * weight**0.5 - 0.2), len(_SHADES) - 1)]


def _addresses(loaded: bundle.Bundle, words: list[str]) -> tuple[list[str], Floats]:
    """Each word with its slot, and its weight for each memory slot."""
    network = Network(loaded, Lists(loaded.schema))
    if "address" not in network.gives.get("step", ()):
        raise SluError(f"{loaded.name}: has no key-value memory. Use a base, tiny or kvmn bundle that has one.")
    steps, labels = StepCache(network, context.vector(loaded.schema)), list(words)
    for slot, first, end in steps.close(words).spans:
        labels[first:end] = [f"{word} ({loaded.schema.slots[slot]})" for word in words[first:end]]
    return list(map(printable, labels)), np.concatenate(steps.each("address", words), 1)[0]


def _picture(labels: list[str], weights: Floats) -> ElementTree.Element:
    def add(tag: str, text: str | None = None, /, **attributes: object) -> None:
        named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        ElementTree.SubElement(svg, tag, named).text = text

    left = _LETTER * (max(map(len, labels)) + 1)
    root = {
        "class": "slu-heatmap",
        "width": str(left + _CELL * weights.shape[1]),
        "height": str(_CELL * (len(labels) + 1)),
    }
    svg = ElementTree.Element("svg", root, xmlns="http://www.w3.org/2000/svg", style="font: 12px monospace")
    add("rect", width="100%", height="100%", fill="white")
    for slot in range(weights.shape[1]):
        add("text", str(slot + 1), x=left + _CELL * slot + _CELL // 2, y=14, text_anchor="middle")
    for row, label in enumerate(labels, 1):
        add("text", label, x=left - _LETTER, y=_CELL * row + 14, text_anchor="end")
        for slot, weight in enumerate(weights[row - 1]):
            place = {"x": left + _CELL * slot, "y": _CELL * row, "width": _CELL - 1, "height": _CELL - 1}
            add("rect", **place, fill="#08306b", opacity=f"{weight**0.5:.2f}")
    return svg
