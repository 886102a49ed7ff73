"""The findings of faults.cu, from the real analysis."""

import json
import os
import re
import subprocess
from pathlib import Path

FAULTS = Path(__file__).with_name("faults.cu")
KERNELS = re.findall(r"^void run_(\w+)\(", FAULTS.read_text(), re.M)


def findings_by_kernel(source):
    result = subprocess.run([os.environ["CUDALINT"], "--format", "json", source], capture_output=True, text=True)
    findings = json.loads(result.stdout)["findings"]
    return {finding["witness"]["launch"]["kernel"]: {**finding, "file": str(source), "related": [
        {**place, "file": str(source)} for place in finding["related"]]} for finding in findings}
