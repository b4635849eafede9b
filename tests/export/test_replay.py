"""What a build says about the author's own sentences."""

from types import SimpleNamespace

import pytest
from scripted import schema_for, scripted

from slu_data import markup
from slu_data.compile.drafts import from_example, to_sample
from slu_export import verification

SCHEMA = schema_for(
    lists={"share": ["half"]},
    open_blind={"slots": {"gap": {"type": ["share", "percent"]}}, "examples": ["open the blind [half](gap)"]},
)


@pytest.mark.parametrize(
    ("written", "read", "is_right"),
    [
        ("[forty five](gap) percent", "[forty five percent](gap)", True),
        ("[forty five percent](gap)", "[forty five](gap) percent", True),
        ("[forty five](gap) percent", "forty [five percent](gap)", False),
    ],
)
def test_other_edges_are_a_fault_only_if_the_value_differs(monkeypatch, written, read, is_right):
    parser = scripted(f"open_blind: lift the blind {read}", schema=SCHEMA, threshold=0)
    monkeypatch.setattr(verification, "Parser", lambda path: parser)
    label = [variant.intent for variant in SCHEMA.variants].index("open_blind")
    sample = to_sample(from_example(markup.parse(f"lift the blind {written}", None)), label, SCHEMA.slots)
    *faults, count = verification.replay(SimpleNamespace(schema=SCHEMA, authored=[sample]), None)
    assert count.startswith("1 of 1" if is_right else "0 of 1")
    assert ["gets the slots" in line for line in faults] == ([] if is_right else [True])
