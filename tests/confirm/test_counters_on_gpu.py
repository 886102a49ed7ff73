"""The GPU's counters read what warp_patterns.def says, which tests/unit/test_traffic.c holds the model to."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from staged import needs_gpu

pytestmark = [needs_gpu, pytest.mark.skipif(not shutil.which("ncu"), reason="needs Nsight Compute")]

HERE = Path(__file__).parent
SECTORS = "l1tex__t_sectors_pipe_lsu_mem_global_op_{}.sum"
PASSES = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{}.sum"
METRICS = [SECTORS.format("ld"), SECTORS.format("st"), PASSES.format("ld"), PASSES.format("st")]


def test_counters(tmp_path):
    program = tmp_path / "patterns"
    subprocess.run(["nvcc", "-arch=native", HERE / "warp_patterns.cu", "-o", program], check=True)
    output = subprocess.run(["ncu", "--clock-control", "none", "--csv", "--page", "raw", "--metrics", ",".join(METRICS), program],
                            capture_output=True, text=True, check=True).stdout
    rows = [row for row in csv.DictReader(line for line in output.splitlines() if line.startswith('"')) if row["ID"]]
    table = re.findall(r"^PATTERN\(.*, (\d+), (\d+), (\d+)\)$", (HERE / "warp_patterns.def").read_text(), re.MULTILINE)
    assert [[row[metric] for metric in METRICS] for row in rows] == [[entry[0], *entry] for entry in table]
