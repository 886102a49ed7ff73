"""Every sample on a real GPU: bugs are confirmed, and witnesses made harmless are not reproduced."""

import json

import pytest
from samples import SAMPLES
from staged import Stage, needs_gpu

pytestmark = needs_gpu


@pytest.mark.parametrize("rule", dict.fromkeys(sample.rule for sample in SAMPLES))
def test_verdicts(rule, tmp_path):
    stage = Stage(tmp_path)
    samples = [sample for sample in SAMPLES if sample.rule == rule]
    confirmations = stage.confirmations([stage.finding(rule, sample.witness, sample.label) for sample in samples])
    wrong = []
    for sample, confirmation in zip(samples, confirmations):
        print(f"{rule}, {sample.name}: {confirmation['verdict']}, {confirmation['ran']}: {confirmation['evidence']}")
        if confirmation["verdict"] not in sample.verdicts or confirmation["ran"] != sample.ran:
            wrong.append(f"{sample.name}: {json.dumps(confirmation)}")
    assert not wrong, "\n".join(wrong)
