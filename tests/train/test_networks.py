import pytest
import torch

from slu_train.networks import memory
from slu_train.networks.encoder import Encoder
from slu_train.networks.fitted import Sizes
from slu_train.networks.recurrence import STATE, VECTOR, Recurrence, Scan
from slu_train.networks.streaming import Streaming


def test_the_memory_by_hand():
    address, values = torch.tensor([[0.75, 0.25]]), torch.tensor([[[1.0, 2.0], [4.0, 8.0]]])
    assert memory.read(address, values).tolist() == [[1.75, 3.5]]
    written = memory.write(address, values, forget=torch.tensor([[1.0, 0.0]]), add=torch.tensor([[0.0, 1.0]]))
    assert written.tolist() == [[[0.25, 2.75], [3.0, 8.25]]]


def test_steps_equal_one_whole_pass():
    torch.manual_seed(0)
    causal = (
        Streaming(Sizes(pieces=50, own_words=50, tags=5, classes=3, context=4, matches=1))
        .graphs()["step"]
        .module.eval()
    )
    causal.recurrence.table.fill(torch.randn(50, VECTOR))
    words, context, state = torch.randint(50, (2, 7, 6)), torch.rand(2, 4), torch.zeros(2, STATE)
    last, *whole = causal(words, context, state)
    for at in range(7):
        state, *outputs = causal(words[:, at : at + 1], context, state)
        for stepped, expected in zip(outputs, whole, strict=True):
            torch.testing.assert_close(stepped[:, 0], expected[:, at])
    torch.testing.assert_close(state, last)
    assert state[:, 256:].abs().sum() > 0  # the memory was written


@pytest.mark.parametrize("words", [1, 32])
@pytest.mark.parametrize("remembers", [True, False])
def test_one_scan_equals_the_steps(words, remembers):
    torch.manual_seed(0)
    recurrence = Recurrence(50, remembers=remembers).eval()
    recurrence.table.fill(torch.randn(50, VECTOR))
    ids = torch.randint(50, (1, words, 6))
    torch.testing.assert_close(Scan(recurrence)(ids)[0], recurrence(ids, torch.zeros(1, STATE))[1])


def test_a_memory_that_forgets_everything_stays_finite():
    address = torch.tensor([[1.0, 0.0]]).repeat(32, 1)
    assert memory.read_all(address, torch.ones(32, 3), torch.ones(32, 3)).isfinite().all()


def test_padding_changes_nothing_in_the_encoder():
    torch.manual_seed(0)
    encoder = Encoder(20, layers=2, width=16, heads=2, inner=32, positions=8).eval()
    encoder.table.fill(torch.randn(20, 16))
    alone = encoder(torch.tensor([[2, 7, 3]]), torch.arange(3))[1]
    padded = encoder(torch.tensor([[2, 7, 3, 0, 0], [2, 9, 8, 7, 3]]), torch.arange(5))[1]
    assert padded[0].tolist() == pytest.approx(alone[0].tolist(), abs=1e-5)
