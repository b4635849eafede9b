"""`slu eval`. Benchmarks use `evaluate`."""

from slu_tools.evaluation.command import eval_command
from slu_tools.evaluation.outcomes import Evaluation, Outcome, evaluate

__all__ = ["Evaluation", "Outcome", "eval_command", "evaluate"]
