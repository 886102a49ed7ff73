"""Where the toolkit is looked for. Each mock toolkit is the least that passes for one."""

import pytest
from worker import parse


@pytest.fixture
def toolkits(project):
    for name in ["flag", "home", "path", "nvcc"]:
        project.write(f"{name}/include/crt/host_defines.h", "")
        project.write(f"{name}/include/cuda_runtime_api.h", "#define CUDART_VERSION  12040\n")
        project.write(f"{name}/include/cuda_runtime.h", "#define __device__\nstruct uint3; struct dim3;\n")
    project.script("nvcc/bin/nvcc", "")
    (project / "links").mkdir()
    (project / "links/nvcc").symlink_to(project / "nvcc/bin/nvcc")
    project.write("a.cu", "static_assert(__CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ == 4);\n")
    return {"CUDA_HOME": str(project / "home"), "CUDA_PATH": str(project / "path"), "PATH": str(project / "links")}


def toolkit_used(project, environment, *flags, toolkit=None):
    report = parse(project, "a.cu", *flags, toolkit=toolkit, env=environment, cache=False)
    assert report["reason"] == ""
    return next(path for path in report["dependencies"] if path.endswith("/cuda_runtime.h")).split("/")[-3]


def test_the_order_of_places(project, toolkits):
    assert toolkit_used(project, toolkits, toolkit="flag") == "flag"
    assert toolkit_used(project, toolkits) == "home"
    assert toolkit_used(project, {**toolkits, "CUDA_HOME": str(project / "gone")}) == "path"
    assert toolkit_used(project, {**toolkits, "CUDA_HOME": "", "CUDA_PATH": ""}) == "nvcc"


def test_headers_that_the_build_names_win(project, toolkits):
    assert toolkit_used(project, toolkits, "-Iflag/include", toolkit="none") == "flag"


def test_a_wrong_path_is_an_error(project, toolkits):
    report = parse(project, "a.cu", toolkit="links")
    assert report["status"] == "failed" and "no CUDA toolkit at 'links'" in report["reason"]
