"""A folder to run cudalint in as a user would, with a cache of its own, and small programs to put there."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

KERNEL = """\
__global__ void reverse(int *data) {
  extern __shared__ int row[];
  row[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = row[63 - threadIdx.x];
}
"""
# One error, dynamic-shared-missing on line 8, with a certain fix.
BAD = KERNEL + "void run(int *data) {\n  reverse<<<1, 64>>>(data);\n}\n"
GOOD = BAD.replace("1, 64>>>", "1, 64, 256>>>")
# As BAD if BYTES is 0, and as GOOD if it is 256.
SIZED = BAD.replace("1, 64>>>", "1, 64, BYTES>>>")
# One warning, memset-value on line 2.
DOUBTFUL = "void fill(float *data) {\n  cudaMemset(data, 1.5f, 64);\n}\n"
MISSING = "dynamic-shared-missing"


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return outcome


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Workspace:
    """Its name has a space and letters outside ASCII, so that every test covers those."""

    def __init__(self, parent):
        self.parent = parent
        self.folder = parent / "my prøject"
        self.folder.mkdir()
        self.cache = parent / "cache"
        self.executable = os.environ["CUDALINT"]
        # The built-in declarations parse faster than a toolkit, and are there on every machine.
        self.usual_options = ["--cuda-path", "none"]
        ignored = ("CUDALINT_", "NO_COLOR", "GITHUB_", "NVCC_", "MAKEFLAGS")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
        self.environment["CUDALINT_CACHE_DIR"] = str(self.cache)
        self.environment["CUDALINT_TORCH"] = "none"

    def __truediv__(self, name):
        return self.folder / name

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def script(self, name, body):
        path = self.write(name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def database(self, name, commands):
        """`commands` maps each file to its compiler's arguments."""
        entries = [{"directory": str(self.folder), "file": file, "arguments": [*arguments, file]}
                   for file, arguments in commands.items()]
        self.write(name, json.dumps(entries))

    def wrap_worker(self, body):
        """From now on the shell runs `body` before each real worker starts. $FILE is the file being linted."""
        prologue = 'for word; do [ "$word" = -- ] && break; FILE=$word; done'
        self.script("../bin/cudalint-worker", f'{prologue}\n{body}\nexec "{os.environ["CUDALINT_WORKER"]}" "$@"')
        self.executable = shutil.copy(os.environ["CUDALINT"], self.parent / "bin")

    def stage_findings(self, *findings):
        """From now on the worker answers with these, for what no rule would say."""
        answer = self.write("../answer.json", json.dumps({"status": "complete", "findings": findings}))
        self.wrap_worker(f'exec cat "{answer}"')

    def start(self, command, cwd=".", env=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
        return subprocess.Popen(command, cwd=self.folder / cwd, env={**self.environment, **dict(env)}, **options)

    def call(self, *command, status=0, stdin=None, **options):
        """Runs any program to its end, and checks its exit status unless `status` is None."""
        process = self.start(command, stdin=subprocess.PIPE, **options)
        stdout, stderr = process.communicate(stdin, timeout=600)
        assert status in (None, process.returncode), f"exit status {process.returncode}\n{stdout}\n{stderr}"
        assert "Sanitizer" not in str(stderr) and "runtime error:" not in str(stderr), stderr
        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)

    def command(self, *arguments):
        return [self.executable, *self.usual_options, *arguments]

    def lint(self, *arguments, **options):
        return self.call(*self.command(*arguments), **options)

    def report(self, *arguments, **options):
        return json.loads(self.lint("--format", "json", *arguments, **{"status": None, **options}).stdout)

    def found(self, *arguments, **options):
        """Each finding as (file, line, rule). Every file must have been linted in full."""
        report = self.report(*arguments, **options)
        assert [file for file in report["files"] if file["status"] != "complete"] == []
        return [(finding["file"], finding["line"], finding["rule"]) for finding in report["findings"]]

    def files(self, *arguments, **options):
        return [file["file"] for file in self.report(*arguments, **options)["files"]]


def staged_finding(file, line, column, *edits, **fields):
    """For Workspace.stage_findings. An edit is (line, column, end line, end column, text)."""
    def place(line, column, end_line, end_column):
        return {"file": str(file), "line": line, "column": column, "end_line": end_line, "end_column": end_column}

    return {"rule": MISSING, "severity": "error", "message": "staged", "witness": {}, "related": [],
            "fix": [{**place(*edit[:4]), "text": edit[4]} for edit in edits],
            **place(line, column, line, column + 3), **fields}
