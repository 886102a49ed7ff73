"""The CUDA in Python files: how it is found, where it is reported, and what the rest of cudalint does with it."""

import json
import re
import sys

import pytest
from workspace import BAD, KERNEL, MISSING, ROOT, Workspace

RACE = "shared-race"
READ = "row[63 - threadIdx.x]"
RACY = f"""\
extern "C" __global__ void flip(int *data) {{
  __shared__ int row[64];
  row[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = {READ};
}}
"""
LAUNCH = "flip((1,), (64,), (data,))\n"
FILE = f'import cupy as cp\nflip = cp.RawKernel(r"""\n{RACY}""", "flip")\n{LAUNCH}'
LINES = RACY.splitlines()
FILL = '''\
import math
import cupy as cp
import numpy as np
fill = cp.RawKernel(r"""
extern "C" __global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  GUARD out[i] = 1;
}""", "fill")
'''
GUARDED, UNGUARDED = FILL.replace("GUARD", "if (i < n)"), FILL.replace("GUARD ", "")


@pytest.fixture(scope="module")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def project(tmp_path, shared_cache):
    """The tests share precompiled headers, and a python3 that is no slow shim."""
    workspace = Workspace(tmp_path)
    workspace.environment["CUDALINT_CACHE_DIR"] = str(shared_cache)
    workspace.script("../python/python3", f'echo >> "{tmp_path}/starts"\nexec "{sys.executable}" "$@"')
    workspace.environment["PATH"] = f"{tmp_path}/python:{workspace.environment['PATH']}"
    return workspace


def starts_of_python(project):
    log = project.parent / "starts"
    return len(log.read_text()) if log.exists() else 0


def given(expression, before=""):
    return f'import cupy as cp\n{before}\nflip = cp.RawKernel({expression}, "flip")\n{LAUNCH}'


def inline(cuda, more=""):
    return ("from torch.utils.cpp_extension import load_inline\n"
            f'load_inline("m", cuda_sources=r"""\n{cuda}""", no_implicit_headers=True, {more})\n')


def rules_by_file(project, files):
    for name, text in files.items():
        project.write(f"{name}.py", text)
    found = project.found(".")
    return {name: sorted(rule for file, _, rule in found if file == f"{name}.py") for name in files}


SPELLINGS = {
    "raw": FILE,
    "escapes": given(repr(RACY.replace("  ", "\t"))),
    "rare_escapes": given(repr(RACY).replace("__shared__ int", r"\x5f_shared__\040\u0069\N{LATIN SMALL LETTER N}t")),
    "adjacent": given("(" + "  # why\n".join(repr(line + "\n") for line in LINES) + ")"),
    "continued": given("'''\\\n" + RACY.replace("int row", "int \\\nrow") + "'''"),
    "added": given("head + tail", f"tail = '''{RACY[45:]}'''\nhead = '''{RACY[:45]}'''"),
    "appended": given("source", "source = ''\n" + "".join(f"source += {line!r}\n" for line in LINES)),
    "joined": given(f"'\\n'.join({LINES!r})"),
    "f_string": given("f'''" + RACY.replace("{", "{{").replace("}", "}}").replace("64", "{N * 2}") + "'''", "N = 32"),
    "format": given("'''" + RACY.replace("{", "{{").replace("}", "}}").replace("64", "{n}") + "'''.format(n=64)"),
    "percent": given("'''" + RACY.replace("int row[64]", "%s row[%d]") + "''' % ('int', 64)"),
    "replace": given("'''" + RACY.replace("64", "SIZE") + "'''.replace('SIZE', str(64))"),
    "template": given("Template('''" + RACY.replace("64", "$n") + "''').substitute(n=64)", "from string import Template"),
    "function": given("source()", f"import textwrap\ndef source():\n    return textwrap.dedent('''{RACY}''').strip()"),
    "alias": FILE.replace("import cupy as cp", "from cupy import RawKernel as Raw").replace("cp.RawKernel", "Raw"),
    "wide": FILE.replace("  data[", "  /* größe → */ data["),
}
SAVED = {
    "bom": b"\xef\xbb\xbf" + f"import cupy; flip = cupy.RawKernel({RACY!r}, 'flip')\n{LAUNCH}".encode(),
    "crlf": FILE.replace("\n", "\r\n").encode(),
    "cr": FILE.replace("\n", "\r").encode(),
    "latin": ("# coding: latin-1\n" + FILE.replace("  data[", "  /* größe */ data[")).encode("latin-1"),
}


def test_a_finding_is_at_the_python_files_own_place(project):
    files = {**{name: text.encode() for name, text in SPELLINGS.items()}, **SAVED}
    for name, data in files.items():
        project.write(f"{name}.py", data)
    findings = {finding["file"]: finding for finding in project.report(".")["findings"]}
    assert sorted(findings) == sorted(f"{name}.py" for name in files)
    for name, data in files.items():
        finding, lines = findings[f"{name}.py"], data.removeprefix(b"\xef\xbb\xbf").splitlines()
        assert (name, finding["rule"]) == (name, RACE)
        assert (name, lines[finding["line"] - 1][finding["column"] - 1:finding["end_column"] - 1]) == (name, READ.encode())
        assert finding["related"][-1]["line"] == len(lines)
    assert starts_of_python(project) == 1


def test_launches_that_go_wrong(project):
    launches = {
        "literal": "fill((4,), (256,), (cp.zeros(1000, dtype=cp.float32), 1000))",
        "matrix": "a = cp.ones((10, 100), 'float32')\nb = cp.empty_like(a)\nfill((-(-a.size // 256),), (256,), (b, a.size))",
        "keywords": "fill(args=(cp.asarray(np.zeros(1000).astype(np.float32)), 0), block=(256,), grid=(4, 1))",
        "sizes": "def run(n):\n    fill(((n + 255) // 256,), (256,), (cp.empty(n, cp.float32), cp.int32(n)))",
        "ceil": "def run(x, threads=128):\n    fill((math.ceil(x.size / threads),), (threads,), (x, x.size))",
        "helper": "def up(a, b):\n    return (a + b - 1) // b\ndef run(x):\n    fill((up(len(x), 64),), (64,), (x, len(x)))",
        "method": "class Filler:\n    def run(self):\n        self.k((2,), (64,), (cp.zeros(100, 'f'), 100))\n"
                  "    def __init__(self):\n        self.k = fill",
    }
    found = rules_by_file(project, {name: UNGUARDED + text for name, text in launches.items()})
    assert {name: rules in (["out-of-bounds"], ["allocation-too-small"]) for name, rules in found.items()} == \
        dict.fromkeys(launches, True), found


def test_what_is_unknown_stays_unknown(project):
    small = "out = cp.zeros(10, cp.float32)\n"
    launches = {
        "fits": "fill((4,), (256,), (cp.zeros(1024, cp.float32), 1024))",
        "doubles": "fill((4,), (256,), (cp.zeros(512), 1024))",
        "dtype": "def run(t):\n    fill((4,), (256,), (cp.zeros(512, t), 1024))",
        "branch": small + "if big():\n    out = cp.zeros(64, cp.float32)\nfill((1,), (64,), (out, 64))",
        "loop": small + "while more():\n    out = grown(out)\nfill((1,), (64,), (out, 64))",
        "global": small + "def grow():\n    global out\n    out = big()\ngrow()\nfill((1,), (64,), (out, 64))",
        "dead": small + "DEBUG = False\nif DEBUG:\n    fill((1,), (64,), (out, 64))",
        "asserted": "def run(n):\n    assert n % 64 == 0\n    fill(((n + 63) // 64,), (64,), (cp.empty(n, 'f'), n))",
        "checked": "def run(x):\n    if x.shape[0] % 64:\n        raise ValueError\n    fill((-(-x.size // 64),), (64,), (x, 0))",
        "spread": "def run(grid, block, *args, **more):\n    fill(grid, block, args, **more)\n    fill(grid, (64,), args)",
        "shadowed": small + "def run(out):\n    fill((1,), (64,), (out, 64))",
        "keyword_names": "def run(new, fill_, double):\n    fill((new,), (64,), (double, fill_))",
    }
    found = rules_by_file(project, {name: UNGUARDED + text for name, text in launches.items()})
    assert found == dict.fromkeys(launches, [])


def test_a_launchs_configuration(project):
    reverse = f'import cupy\nk = cupy.RawModule(code="""{KERNEL}""").get_function("reverse")\n'
    floored = GUARDED + "out = cp.empty(1000, cp.float32)\nfill((1000 // 256,), (256,), (out, 1000))\n"
    assert rules_by_file(project, {
        "none": reverse + "k((1,), (64,), (x,))",
        "elements": reverse + "k((1,), (64,), (x,), shared_mem=64)",
        "bytes": reverse + "k((1,), (64,), (x,), shared_mem=64 * 4)",
        "hidden": reverse + "k((1,), (64,), (x,), **options)",
        "large": reverse + "k((1,), (64,), (x,), shared_mem=2 ** 20)",
        "opted_in": reverse + "k.max_dynamic_shared_size_bytes = 65536\nk((1,), (64,), (x,), shared_mem=65536)",
        "block": GUARDED + "fill((1,), (2048,), (x, 5))",
        "floored": floored + "print(out)",
        "returned": GUARDED + "def run(n):\n    o = cp.empty(n, 'f')\n    fill((n // 256,), (256,), (o, n))\n    return o",
        "finished": floored + "out[768:] = 1\nprint(out)",
    }) == {"none": [MISSING], "elements": ["dynamic-shared-too-small"], "bytes": [], "hidden": [],
           "large": ["dynamic-shared-limit"], "opted_in": [], "block": ["launch-config"],
           "floored": ["incomplete-coverage"], "returned": ["incomplete-coverage"], "finished": []}


def test_options_templates_and_own_integer_types(project):
    source = "typedef long long int64_t;\ntemplate <class T>\n" + RACY.replace('extern "C" ', "").replace("int ", "T ")
    project.write("a.py", f'import cupy\nm = cupy.RawModule(code="""{source.replace("64]", "N]")}""", options=("-DN=64",),\n'
                          '    name_expressions=[f"flip<{t}>" for t in ("int64_t", "float")])\n')
    assert project.found("a.py") == [("a.py", 7, RACE)]


def test_ordinary_code_is_checked_in_full_and_silent(project):
    project.write("a.py", '''import cupy as cp
k = cp.RawKernel("""struct Pair { int a, b; };
extern "C" __global__ void k(float *out, int rows, int columns, Pair pair) {
  int row = blockIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  if (column < columns) out[row * columns + column] = pair.a;
}""", "k", options=("--std=c++11",))
def run(rows, columns, pair):
    out = cp.empty((rows, columns), cp.float32)
    k((columns // 64 + 1, rows), (64,), (out, rows, columns, pair * 2))
    return out
''')
    assert project.found("--require", "checked", "a.py", status=0) == []


def test_cupys_complex_numbers_need_no_cupy(project):
    source = "#include <cupy/complex.cuh>\n" + RACY.replace("int ", "complex<float> ").replace("= data", "= 2.0f * conj(data[64]) + data")
    project.write("a.py", given(f'"""{source}"""'))
    assert [(file, rule) for file, _, rule in project.found("a.py")] == [("a.py", RACE)]


def test_load_inline_with_flags_and_a_caller_in_cpp(project):
    project.write("include/size.h", "#define BYTES (4 * THREADS)\n")
    cuda = KERNEL + "void run(int *data, int bytes) {\n  reverse<<<1, 64, bytes>>>(data);\n}\n"
    cpp = r"""cpp_sources=['#include "size.h"', 'void run(int *, int);', 'void go(int *p) { run(p, BYTES); }'], """
    flags = "extra_include_paths=['include'], extra_cflags=['-O2 -DTHREADS=%d']"
    assert rules_by_file(project, {"short": inline(cuda, cpp + flags % 32), "enough": inline(cuda, cpp + flags % 64)}) == \
        {"short": ["dynamic-shared-too-small"], "enough": []}


def test_load_inline_adds_pytorchs_headers(project):
    cuda = BAD + "void call(torch::Tensor x) { run(x.data_ptr<int>()); }\n"
    more = "cpp_sources='void call(torch::Tensor x);', functions=['call']"
    project.write("a.py", inline(cuda, more).replace("no_implicit_headers=True, ", ""))
    assert ("a.py", 10, MISSING) in project.found("a.py")


def test_a_source_built_at_run_time_is_a_gap(project):
    project.write("a.py", FILE + 'def make(n):\n    return cp.RawKernel(f"int x[{n}];", "k")\n')
    project.write("b.py", inline(RACY.replace("64]", "N]"), "extra_cuda_cflags=[f'-DN={size()}']"))
    report = project.report(".", status=1)
    assert [(gap["file"], gap["line"]) for file in report["files"] for gap in file["gaps"]
            if gap["reason"] == "built-at-run-time"] == [("a.py", 11), ("b.py", 2)]
    assert [finding["file"] for finding in report["findings"]] == ["a.py"]
    assert "built at run time" in project.lint("b.py").stderr
    project.lint("--require", "checked", "b.py", status=1)


def test_bad_input_names_its_cause(project):
    project.write("syntax.py", FILE + "def (:\n")
    project.write("bytes.py", FILE.encode() + b"s = '\xe9'\n")
    project.write("cuda.py", FILE.replace(READ, "missing"))
    result = project.lint(".", status=2)
    assert re.search(r"syntax.py was not linted: Python 3.\d+ finds a syntax error on line 10", result.stderr)
    assert "bytes.py was not linted: line 10 is not valid utf-8" in result.stderr
    assert "cuda.py:6: use of undeclared identifier 'missing'" in result.stderr
    assert "python3 is not on PATH" in project.lint("--no-cache", "cuda.py", env={"PATH": "/nowhere"}, status=2).stderr


def test_files_without_cuda_get_no_row_and_nothing_of_the_users_runs(project):
    project.write("plain.py", "print 'not even valid'\n")
    assert project.files(".") == project.files("plain.py") == []
    assert starts_of_python(project) == 0
    for name in ("ast", "json", "sitecustomize", "cupy", "values"):
        project.write(f"{name}.py", "open('ran', 'w')\n")
    project.write("mention.py", "# Unlike RawKernel(), this needs no GPU.\n")
    project.write("a.py", "open('ran', 'w')\n" + FILE)
    assert project.files(".", env={"PYTHONPATH": str(project.folder)}) == ["a.py"]
    assert not (project / "ran").exists()


def test_the_cache_follows_the_file_and_its_headers(project):
    project.write("index.h", f"#define READ {READ}\n")
    text = f"# {project.parent.name}\n" + FILE.replace(READ, "READ").replace("extern", '#include "index.h"\nextern')
    project.write("a.py", text)
    assert project.found("a.py") == project.found("a.py") == [("a.py", 8, RACE)]
    assert starts_of_python(project) == 1
    project.write("a.py", "\n" + text)
    assert project.found("a.py") == [("a.py", 9, RACE)]
    project.write("index.h", "#define READ row[threadIdx.x]\n")
    assert project.found("a.py") == []


def test_suppression_comments(project):
    ignore = f"cudalint: ignore[{RACE}]"
    silenced = {
        "cuda": FILE.replace(f"{READ};", f"{READ}; // {ignore}"),
        "escaped": given(repr(RACY.replace(f"{READ};", f"{READ}; /* {ignore} */"))),
        "above": FILE.replace("flip = ", f"# {ignore}\nflip = "),
        "after": FILE.replace('"flip")', f'"flip")  # noqa # {ignore}'),
        "file": f"#cudalint: ignore-file[{RACE}]\n" + FILE,
    }
    heard = {
        "elsewhere": f"# {ignore}\n" + FILE,
        "string": FILE + 'note = """\n// cudalint: ignore-file\n# cudalint: ignore-file\n"""\n',
        "other_rule": FILE.replace("flip = ", f"# cudalint: ignore[{MISSING}]\nflip = "),
    }
    assert rules_by_file(project, silenced | heard) == dict.fromkeys(silenced, []) | dict.fromkeys(heard, [RACE])
    unused = project.report("--report-unused-suppressions", "elsewhere.py", "cuda.py", "after.py")["findings"][0]
    assert (unused["file"], unused["line"], unused["column"], unused["rule"]) == ("elsewhere.py", 1, 3, "unused-suppression")


def test_formats_why_coverage_and_standard_input(project):
    project.write("a.py", "\n" * 10 + FILE)
    outputs = {name: project.lint("--format", name, "a.py", status=1).stdout
               for name in ("text", "concise", "json", "sarif", "github")}
    assert not [name for name, output in outputs.items() if "a.py" not in output or re.search(r"a\.py\.\d", output)]
    assert "file=a.py,line=16" in outputs["github"]
    assert "launched on line 19" in project.lint("--why", "a.py:15", status=1).stdout
    assert "a.py:13: kernel 'flip': checked" in project.lint("--coverage", "a.py", status=1).stdout
    assert project.found("--stdin-filename", "new.py", stdin=FILE) == [("new.py", 6, RACE)]


def test_a_baseline_outlasts_a_move(project):
    project.write("a.py", FILE)
    project.lint("--baseline", "known.json", "--write-baseline", "a.py")
    project.write("a.py", "import os\n" + FILE)
    assert project.found("--baseline", "known.json", "a.py") == []


def test_a_fix_is_made_only_where_the_text_is_exact(project):
    mended = FILE.replace("  data[", "  __syncthreads();\n  data[")
    exact = {"raw": (FILE, mended), "crlf": (FILE.replace("\n", "\r\n"), mended.replace("\n", "\r\n"))}
    others = {name: SPELLINGS[name] for name in ("escapes", "adjacent", "f_string", "format", "replace")}
    others["launch"] = f'import cupy\ncupy.RawKernel("""{KERNEL}""", "reverse")((1,), (64,), (x,))\n'
    others["shared"] = FILE + "cp.RawKernel(read(), 'k')\n"
    files = exact | {name: (text, text) for name, text in others.items()}
    for name, (before, _) in files.items():
        project.write(f"{name}.py", before)
    project.lint("--fix", ".", status=1)
    assert {name: (project / f"{name}.py").read_bytes().decode() for name in files} == \
        {name: after for name, (_, after) in files.items()}


def test_confirm_falls_back_to_the_pattern(project):
    project.write("a.py", FILE)
    result = project.call(project.executable, "confirm", *project.usual_options, "--nvcc", "/nowhere", "--emit", "out",
                          "--format", "json", "a.py", status=None)
    assert "confirmation" in json.loads(result.stdout)["findings"][0]
    assert [path.name for path in (project / "out").glob("*.cu") if "harness" not in path.name] == \
        [path.name for path in (project / "out").glob("*.cu")] != []


def test_the_hooks_take_python_files():
    patterns = re.findall(r"files: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    assert [bool(re.search(pattern, "model.py")) for pattern in patterns] == [True, True]
