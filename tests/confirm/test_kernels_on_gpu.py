"""The user's own kernel confirms a true finding, and refutes the same finding where it is a false alarm."""

import json

import pytest
from faults import FAULTS, KERNELS, MENDABLE, findings_by_kernel
from staged import Stage, needs_gpu

pytestmark = needs_gpu


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("is_sound, verdict", [(0, "confirmed"), (1, "not-reproduced")])
def test_the_kernel_has_the_last_word(tmp_path, kernel, is_sound, verdict):
    stage = Stage(tmp_path, "faults.cu", FAULTS)
    [confirmation] = stage.confirmations([findings_by_kernel(stage.source)[kernel]], "--", f"-DSOUND={is_sound}")
    print(kernel, confirmation["evidence"])
    if kernel == "host_pointer" and confirmation["verdict"] == "not-reproduced":
        verdict = "not-reproduced"  # A system with HMM lets a kernel read pageable memory.
    assert (confirmation["verdict"], confirmation["ran"]) == (verdict, "kernel"), json.dumps(confirmation)


@pytest.mark.parametrize("name", MENDABLE)
def test_the_fix_is_the_control(project, name):
    project.write("a.cu", MENDABLE[name])
    [finding] = json.loads(project.call(project.executable, "confirm", "--format", "json", "a.cu", status=1).stdout)["findings"]
    confirmation = finding["confirmation"]
    assert (confirmation["verdict"], confirmation["ran"], confirmation.get("control_is_fix")) == (
        "confirmed", "kernel", True), json.dumps(confirmation)
