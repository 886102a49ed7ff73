"""Runs the real `cudalint confirm` on findings that a test writes, through a worker that only repeats them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

KERNELS = Path(__file__).with_name("kernels.cu")


def has_gpu():
    return shutil.which("nvidia-smi") and subprocess.run(["nvidia-smi", "-L"], capture_output=True).returncode == 0


needs_gpu = pytest.mark.skipif(
    not (has_gpu() and shutil.which("nvcc") and shutil.which("compute-sanitizer")),
    reason="needs a GPU, nvcc and compute-sanitizer")


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


class Stage:
    def __init__(self, folder, source_name="kernels.cu", source=KERNELS):
        self.folder = folder
        self.source = folder / source_name
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        self.executable = folder / "bin" / "cudalint"
        write_script(folder / "bin" / "cudalint-worker", 'exec /bin/cat "${0%/*}/answer.json"')
        shutil.copy(os.environ["CUDALINT"], self.executable)
        shutil.copy(source, self.source)

    def finding(self, rule, witness, label="", message="a finding"):
        text = KERNELS.read_text().splitlines()
        lines = [number for number, line in enumerate(text, 1) if line.endswith(f"// @{label}")] or [1]
        places = [{"file": str(self.source), "line": line, "column": 1, "end_line": line, "end_column": 2,
                   "message": message} for line in lines]
        return {**places[0], "rule": rule, "severity": "warning", "related": places[1:], "fix": [], "witness": witness}

    def start(self, findings, *options, **environment):
        # Each made-up finding gets its own column, or the driver would take them for repeats.
        findings = [finding if "fingerprint" in finding else {**finding, "column": column, "end_column": column + 1}
                    for column, finding in enumerate(findings, 1)]
        answer = {"status": "complete", "kernels_seen": 1, "kernels_analysed": 1, "findings": findings,
                  "dependencies": [], "notices": [], "stats": {}}
        (self.folder / "bin" / "answer.json").write_text(json.dumps(answer))
        return subprocess.Popen(
            [self.executable, "confirm", "--no-cache", "--select", "*", self.source, *options], cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.temporary), **environment}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def run(self, findings, *options, **environment):
        process = self.start(findings, *options, **environment)
        stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def confirmations(self, findings, *options, **environment):
        """In the order of `findings`."""
        result = self.run(findings, "--format", "json", *options, **environment)
        assert result.returncode == 1, result.stderr
        reported = sorted(json.loads(result.stdout)["findings"], key=lambda finding: finding["column"])
        assert len(reported) == len(findings)
        return [finding["confirmation"] for finding in reported]

    def emit(self, findings, *options):
        """The folder, and the name of each finding's program in it. Nothing is built."""
        folder = self.folder / "emitted"
        confirmations = self.confirmations(findings, "--nvcc", "/nonexistent", "--emit", folder, *options)
        return folder, [confirmation["program"] for confirmation in confirmations]
