"""Each command line means to cudalint what it means to nvcc: the same macros, headers, inputs and outputs."""

import re
import shlex
import shutil

import pytest
from workspace import BAD, MISSING

pytestmark = pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")

MACROS = """A B C FROM __CUDA_ARCH__ __CUDA_ARCH_LIST__ __CUDA_ARCH_SPECIFIC__ __CUDA_ARCH_FAMILY_SPECIFIC__
__CUDA_ARCH_FEAT_SM90_ALL __CUDA_ARCH_FEAT_SM100_ALL __CUDACC__ __NVCC__ __CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__
__CUDA_API_VER_MAJOR__ __NVCC_DIAG_PRAGMA_SUPPORT__ __CUDACC_DEVICE_ATOMIC_BUILTINS__ __CUDACC_RDC__ __CUDACC_EWP__
__CUDACC_DEBUG__ CUDA_API_PER_THREAD_DEFAULT_STREAM __cplusplus __GNUC__ _OPENMP _REENTRANT __OPTIMIZE__ __FAST_MATH__
__CHAR_UNSIGNED__ __EXCEPTIONS __GXX_RTTI __AVX2__ unix""".split()
PROLOGUE = """\
#if __has_include("pick.h")
#include "pick.h"
#endif
#include <cuda_profiler_api.h>
#define TEXT(...) #__VA_ARGS__
#define VALUE(...) TEXT(__VA_ARGS__)
"""
FILES = {
    "o.rsp": '-DA="x y" -DB=1\\\\,2 -Itwo\n-Xcompiler "-DC=3 -Ione"',
    "host.rsp": "-DA=7 -Wall",
    "first.h": "#define A 1\n",
    "second.h": "#ifdef A\n#define B 2\n#endif\n",
    "rival/cuda_profiler_api.h": "#define C rival\n",
    **{f"{folder}/pick.h": f"#define FROM {folder[-3:]}\n" for folder in ["one", "two", "site-packages/lib", "a b"]},
}
PREPEND, APPEND = "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"
COMMANDS = [(line, {}) for line in [
    "-arch=sm_90a", "-arch=sm_100f", "-arch=compute_100a", "-arch=sm_90 -arch=sm_86", "-arch=all-major",
    "-arch=compute_75 -code=sm_80,sm_86", "-gencode arch=compute_75,code=sm_80",
    "-arch=sm_75 -gencode code=[sm_90a,compute_90a],arch=compute_90a",
]] + [("-arch=sm_80 " + line, environment) for line, environment in [
    ("-DA=1,B=2 -UA -D C", {}),
    (r"""'-DA="x,y"' '-DB=1\,2' -D=C""", {}),
    ("-DA=1 -Xcompiler -UA,-DB=2 -UB", {}),
    (r"-Xcompiler -D -Xcompiler A=5 -Xcompiler '-Wp\,-DB=4\,-DC'", {}),
    ("-forward-unknown-to-host-compiler -Wp,-DA=1 -fopenmp -pthread -ffast-math -funsigned-char", {}),
    ("-O2 -G -noeh -Xcompiler -fno-rtti", {}),
    ("-O 3 -Xcompiler -fopenmp -D_FORTIFY_SOURCE=2", {}),
    ("-std=c++03", {}), ("-std c++11", {}), ("--std=c++20", {}), ("-Xcompiler -std=gnu++20 -std=c++14", {}),
    ("-rdc=true -rdc=false -ewp", {}), ("-dlto", {}), ("-rdc true --default-stream per-thread", {}),
    ("-DCUDA_API_PER_THREAD_DEFAULT_STREAM --default-stream legacy", {}),
    ("-Ione,two", {}), ("-isystem one -I two", {}), ("-Ione -Xcompiler -Itwo", {}), ("-Ione -isystem one -Itwo", {}),
    ("-Ione -Xcompiler -iquote,two", {}), ("-Xcompiler -idirafter,one -isystem two", {}),
    ("-Isite-packages/lib -Ione", {}), ("-Ione -Isite-packages/lib -Itwo", {}), ("-isystem two -Isite-packages/lib", {}),
    ("-Irival", {}), ("-isystem rival", {}), ("", {"CPATH": "rival:two"}), ("-isystem one", {"CPLUS_INCLUDE_PATH": "two"}),
    ("-include second.h -Xcompiler -include,first.h", {}), ("--pre-include second.h,first.h", {}),
    ("-Itwo -optf o.rsp", {}), ("-Xcompiler @host.rsp -Xptxas -DB -Xlinker -DC", {}),
    ("-DA=2 -Itwo", {PREPEND: '-DA=1 -DC=1\\,2 -I"a b"', APPEND: '-DB="x y" -arch=sm_89'}),
    ("-Ione", {APPEND: "-Xcompiler -Itwo"}),
]]


@pytest.fixture
def project(project, tmp_path_factory):
    project.usual_options = []
    project.environment["CUDALINT_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "cache")
    for name, text in FILES.items():
        project.write(name, text)
    return project


def steps(project, arguments, environment):
    return [line[3:] for line in project.call("nvcc", "--dryrun", *arguments, env=environment).stderr.splitlines()
            if line.startswith("#$ ") and not re.match(r"#\$ (rm |\w+=)", line)]


def device_passes(project, arguments, environment):
    """The preprocessor's command for each virtual architecture of each CUDA input."""
    return [step for step in steps(project, arguments, environment) if step.endswith('.cpp1.ii" ') and " -E " in step]


def values_under_nvcc(project, arguments, environment):
    """For each device pass, the text of every macro."""
    project.write("a.cu", PROLOGUE + "".join(f'@ "{name}" VALUE({name})\n' for name in MACROS))
    passes = device_passes(project, [*arguments, "-c", "a.cu"], environment)
    texts = [project.call("sh", "-c", re.sub(r' -o "[^"]*"', " -P", step), env=environment).stdout for step in passes]
    return [dict(re.findall(r'^@ "(\w+)" (".*")$', text, re.M)) for text in texts]


def probe(values):
    """A file that has an error, named for the macro, unless each has its value."""
    return PROLOGUE + "".join(f'static_assert(__builtin_strcmp(VALUE({name}), {value}) == 0, "{name} is " VALUE({name}));\n'
                              for name, value in values.items())


@pytest.mark.parametrize("line, environment", COMMANDS, ids=[" ".join([line, *names]) for line, names in COMMANDS])
def test_macros_and_headers(project, line, environment):
    arguments = shlex.split(line)
    passes = values_under_nvcc(project, arguments, environment)
    # Of those in the table, the last is the roomiest; but all-major ends with sm_120.
    values = passes[-2 if "all-major" in line else -1]
    assert list(values) == MACROS
    project.write("a.cu", probe(values))
    assert project.found("a.cu", "--", *arguments, env=environment) == []
    project.database("compile_commands.json", {"a.cu": ["nvcc", *arguments, "-c"]})
    assert project.found("-p", ".", env=environment) == []


def test_nvcc_s_own_preprocessing_agrees_and_a_wrong_value_shows(project):
    project.write("a.cu", PROLOGUE + "@ VALUE(FROM)\n")
    flags = ["-Isite-packages/lib", "-Ione"]
    assert '@ "lib"' in project.call("nvcc", "-E", "a.cu", *flags).stdout
    project.write("a.cu", probe({"FROM": '"one"'}))
    assert "FROM is lib" in project.report("a.cu", "--", *flags)["files"][0]["reason"]


INPUTS = ["a.cu", "b.cpp", "c.hip", "plain", "true", "all-warnings", "177"]


@pytest.mark.parametrize("line, environment", [
    ("-c a.cu b.cpp", {}), ("-c b.cpp c.hip plain -x cu", {}), ("-x cu -c a.cu -x c++", {}),
    ("-x=cu -Werror all-warnings -ftz true --diag-suppress 177 -c b.cpp", {}), ("-Xcompiler -x,c,-E,b.cpp -c a.cu", {}),
    ("-c b.cpp", {PREPEND: "-x cu"}), ("-optf inputs.rsp", {}),
])
def test_inputs(project, line, environment):
    for name in INPUTS:
        project.write(name, f"#ifdef __CUDACC__\n{BAD}#endif\n")  # Host files are linted too, but without this macro.
    project.write("inputs.rsp", "-c -x cu c.hip")
    arguments = shlex.split(line)
    compiled = {shlex.split(step)[-3] for step in device_passes(project, arguments, environment)}
    project.script("bin/nvcc", "")
    said = project.lint("--format", "concise", "bin/nvcc", *arguments, env=environment).stderr
    assert set(re.findall(rf"^(\S+):9:.*{MISSING}", said, re.M)) == compiled


@pytest.mark.parametrize("line", ["-c", "-dc", "-cuda", "-ptx", "-cubin", "-fatbin", "-lib", "-dlink", "", "-odir one",
                                  "-c -odir one", "-c -odir one -o y.o"])
def test_outputs(project, line):
    project.write("a.cu", BAD)
    arguments = [*shlex.split(line), "a.cu"]
    [output] = re.findall(r'(?:-o |--create=| cr )"([^"]*)"', steps(project, arguments, {})[-1])
    project.script("bin/nvcc", "touch a.cu.cpp.ii a.o a.ptx a.cubin a.fatbin a.a a_dlink.o a.out one/a.o one/a.out y.o")
    project.call("bin/nvcc")
    before = set(project.folder.rglob("*"))
    project.lint("--fail-on", "error", "bin/nvcc", *arguments, status=1)
    assert before - set(project.folder.rglob("*")) == {project / output}
