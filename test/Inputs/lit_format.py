"""Lit's shell tests, with a record of what each left out, for tools/dev/summarize-tests.py."""
import pathlib
import re

import lit.formats
import lit.Test
from lit.BooleanExpression import BooleanExpression

GPU_FEATURES = {"nvidia-gpu", "ptxas"}
CONDITION = re.compile(r"%if\s+([^%]+?)\s*%\{")


def runs_with(test, features):
    return (not test.config.unsupported
            and all(BooleanExpression.evaluate(each, features) for each in test.requires)
            and not any(BooleanExpression.evaluate(each, features) for each in test.unsupported))


def state(holds, features):
    if holds(features):
        return "ran"
    return "needs-gpu" if holds(features | GPU_FEATURES) else "skipped"


class RecordingShTest(lit.formats.ShTest):
    """The metric `parts` has the state of the whole test, named "", and of each %if in it.

    A folder gives its reason by setting config.unsupported to a string.
    """

    def execute(self, test, lit_config):
        result = super().execute(test, lit_config)
        features = set(test.config.available_features)
        parts = {"": state(lambda have: runs_with(test, have), features)}
        if isinstance(test.config.unsupported, str):
            result.output = test.config.unsupported
        if result.code == lit.Test.PASS:
            source = pathlib.Path(test.getSourcePath()).read_text(errors="replace")
            for condition in CONDITION.findall(source):
                parts[condition] = state(
                    lambda have: BooleanExpression.evaluate(condition, have), features)
        result.addMetric("parts", lit.Test.JSONMetricValue(parts))
        return result
