"""The entry point."""

import os
from collections.abc import Iterable, Mapping
from copy import copy
from datetime import datetime
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, SupportsIndex

from slu_sdk.dialog import TIMEOUT
from slu_sdk.errors import SluError
from slu_sdk.model import bundle
from slu_sdk.model.tags import Span
from slu_sdk.result import Result
from slu_sdk.schema import Entry, Schema
from slu_sdk.stream import Stream, check_text, clock
from slu_sdk.text.lists import Lists
from slu_sdk.understand.pipeline import Pipeline
from slu_sdk.understand.policy import Policy
from slu_sdk.understand.reader import Taught

if TYPE_CHECKING:
    from slu_sdk.dialog.dialog import Dialog


class Parser:
    """A loaded model. It never changes, so threads may share it.

    With no `path`, it is the bundled demo. A command less sure than `threshold` is asked about or `unknown`; 0 always
    takes the best intent and turns off the guards. `lists` replaces lists of the model by name, without training.
    `threads` is how many the runtime may use inside one parse.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        threshold: float | None = None,
        lists: Mapping[str, Iterable[Any]] | None = None,
        threads: int = 1,
    ) -> None:
        if not isinstance(path, str | os.PathLike | None):
            raise SluError(f"Give the path of a .slu file, not {type(path).__name__}.")
        if not isinstance(threads, SupportsIndex):
            raise SluError(f"threads= needs a whole number, not {threads!r}.")
        self._bundle = bundle.load(bundle.demo() if path is None else Path(path), threads)
        policy = Policy(self._bundle.manifest["threshold"] if threshold is None else threshold)
        self._pipeline = Pipeline(self._bundle, Lists(self._bundle.schema, lists), policy, {})

    @property
    def schema(self) -> Schema:
        """All that the bundle declares, for tools. Its lists are the bundle's own, not those that replace them."""
        return self._bundle.schema

    @property
    def intents(self) -> tuple[str, ...]:
        return self.schema.intents

    @property
    def lists(self) -> Mapping[str, tuple[Entry, ...]]:
        """The lists in use. Each entry has a `value`, `synonyms` and `tags`."""
        return MappingProxyType(self._pipeline.lists.entries)

    @property
    def language(self) -> str:
        return self.schema.language

    @property
    def threshold(self) -> float:
        return self._pipeline.policy.threshold

    def with_lists(self, lists: Mapping[str, Iterable[Any]], extend: bool = False) -> "Parser":
        """A parser that shares this one's loaded model, with those lists replaced or added to."""
        return self._with(self._pipeline.lists.changed(lists, extend), self._pipeline.reader.taught)

    def with_sentence(self, text: str, variant: int | None, spans: Iterable[tuple[str, int, int]] = ()) -> "Parser":
        """For tools: a parser for which just these words are this variant of `schema`, or with None out of scope.

        Each span is a slot's name, and its start and end in the text.
        """
        words = self.schema.split(text)
        words = words[slice(*self._pipeline.finder.for_network([word.key for word in words]))]
        found = []
        for name, start, end in spans:
            if inside := [at for at, word in enumerate(words) if start < word.end and word.start < end]:
                found.append(Span(self.schema.slots.index(name), inside[0], inside[-1] + 1))
        lesson = {tuple(word.key for word in words): (variant, sorted(found, key=lambda span: span.first))}
        return self._with(self._pipeline.lists, {**self._pipeline.reader.taught, **lesson})

    def _with(self, lists: Lists, taught: Taught) -> "Parser":
        parser = copy(self)
        parser._pipeline = Pipeline(self._bundle, lists, self._pipeline.policy, taught)
        return parser

    def parse(self, text: str, *, now: datetime | None = None, intents: Iterable[str] | None = None) -> Result:
        """Understand one utterance. Times resolve against `now`, an aware datetime; by default, the local clock.

        With `intents`, only those may be returned.
        """
        return self.stream(now=now, intents=intents).finish(check_text(text))

    def stream(self, *, now: datetime | None = None, intents: Iterable[str] | None = None) -> Stream:
        """Begin an utterance whose words arrive one by one."""
        return Stream(self._pipeline, clock(now), self._pipeline.no_context, intents)

    def dialog(self, *, timeout: float | None = TIMEOUT, state: Mapping[str, Any] | None = None) -> "Dialog":
        """Begin a conversation, or go on from a `Dialog.to_dict()`. It forgets after `timeout` idle seconds."""
        from slu_sdk.dialog.dialog import Dialog  # a program that only parses starts sooner

        return Dialog(self._bundle, self._pipeline, timeout, state)
