"""What the archive holds works after being moved. Packing it is left to the `package` target, since xz is slow."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HOST_LIBRARIES = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so")


@pytest.fixture(scope="module")
def moved(cudalint, tmp_path_factory):
    if not shutil.which("patchelf"):
        pytest.skip("patchelf is not installed")
    build = Path(cudalint).parent
    subprocess.run(["cmake", "--build", build, "--target", "package-folder"], check=True)
    folder = next(path for path in build.glob("cudalint-*-*") if path.is_dir())
    moved = Path(shutil.move(folder, tmp_path_factory.mktemp("some where") / "é"))
    yield moved
    shutil.rmtree(moved)


@pytest.mark.parametrize("name", ["cudalint", "cudalint-worker"])
def test_only_the_c_and_cxx_runtimes_come_from_the_host(moved, name):
    listing = subprocess.run(["ldd", moved / "bin" / name], check=True, text=True, capture_output=True).stdout
    loaded = re.findall(r"(\S+) => (.*)", listing)
    assert loaded
    assert [line for line in loaded if not HOST_LIBRARIES.match(line[0]) and not line[1].startswith(str(moved))] == []


def test_it_lints_through_a_link_with_its_own_clang_headers(moved, tmp_path):
    (moved / "lib/clang/22/include/only_in_the_archive.h").write_text("constexpr int kOne = 1;\n")
    (tmp_path / "a.cu").write_text("#include <only_in_the_archive.h>\n__global__ void k(int *p) { *p = kOne; }\n")
    os.symlink(moved / "bin/cudalint", tmp_path / "cudalint")
    result = subprocess.run([tmp_path / "cudalint", "--no-cache", "--format", "json", "a.cu"], cwd=tmp_path,
                            text=True, capture_output=True)
    assert result.returncode == 0, result.stderr
    assert [file["status"] for file in json.loads(result.stdout)["files"]] == ["complete"]
