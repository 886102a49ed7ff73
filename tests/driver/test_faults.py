"""Bad input, dying workers, full disks and interruptions: one file fails, clearly, and nothing is lost."""

import json
import os
import resource
import signal

import pytest
from workspace import BAD, DOUBTFUL, MISSING, is_running, wait_until


def lint_beside_a_bad_file(project, *options):
    """The entry of odd.cu, which must not keep the other file from being linted."""
    project.write("bad.cu", BAD)
    result = project.lint("--format", "json", "odd.cu", "bad.cu", *options, status=None)
    report = json.loads(result.stdout)
    odd = report["files"][0]
    assert [(finding["file"], finding["rule"]) for finding in report["findings"]] == [("bad.cu", MISSING)]
    assert result.returncode == (2 if odd["status"] == "failed" else 1) and odd["reason"] in result.stderr
    return odd


@pytest.mark.parametrize("make, cause", [
    (lambda path: None, "No such file"),
    (lambda path: path.symlink_to(path), "symbolic links"),
    (os.mkfifo, "not a regular file"),
    (lambda path: path.write_bytes(b"\x7fELF\2\1\1\0\0"), "binary"),
    (lambda path: path.write_text(BAD, "utf-16"), "UTF-16"),
    (lambda path: path.write_text(BAD, "utf-16-be"), "UTF-16"),
    (lambda path: path.write_text("\n" * (17 << 20)), "limit of 16 MB"),
], ids=["missing", "loop", "pipe", "binary", "utf16", "utf16-unmarked", "huge"])
def test_what_is_no_source_file(project, make, cause):
    make(project / "odd.cu")
    odd = lint_beside_a_bad_file(project)
    assert odd["status"] == "failed" and cause in odd["reason"]


@pytest.mark.parametrize("fate, options, cause", [
    ("kill -SEGV $$", [], "crashed (Segmentation fault)"),
    ("kill -KILL $$", [], "killed"),
    ("echo 'no libclang' >&2; exit 127", [], "status 127: no libclang"),
    ("echo '{\"status\": \"compl'; exit", [], "garbled"),
    ("echo '{\"status\": \"complete\", \"findings\": [1]}'; exit", [], "garbled"),
    ("exec sleep 600", ["--timeout", "5"], "time limit of 5 s"),
    ("exec python3 -c 'import time; x = b\"x\" * (900 << 20); time.sleep(600)'", ["--memory-limit", "700"], "memory limit of 700 MB"),
])
def test_a_worker_that_comes_to_grief(project, fate, options, cause):
    project.write("odd.cu", "\n" * (64 << 10))  # So that the limit for a file of its size doesn't strike first.
    project.wrap_worker(f'case $FILE in *odd.cu) [ -e mended ] || {{ {fate}; }} ;; esac')
    odd = lint_beside_a_bad_file(project, *options)
    assert odd["status"] == "failed" and cause in odd["reason"]
    project.write("mended", "")
    project.lint("odd.cu")  # The failure was not cached.


def in_kernel(body):
    return f"__global__ void odd(int *out, int x) {{\n{body}\n}}\nvoid start(int *out, int x) {{ odd<<<1, 1>>>(out, x); }}\n"


DEEP = {
    "parentheses": in_kernel("*out = " + "(" * 5000 + "x" + ")" * 5000 + ";"),
    "else-if": in_kernel(" else ".join(f"if (x == {n}) *out = {n};" for n in range(10000))),
    "sum": in_kernel("*out = " + " + ".join(["x"] * 100000) + ";"),
    "lines": "".join(f"int variable{n};\n" for n in range(200000)),
}
EXPLOSIVE = {
    "macro": "#define M0 1 +\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40)) + "int x = M40 1;\n",
    "template": "template <int N, class T> struct A { enum { v = A<N - 1, T *>::v + A<N - 1, T[1]>::v }; };\n"
                "template <class T> struct A<0, T> { enum { v = 1 }; };\nint x = A<40, int>::v;\n",
}


@pytest.mark.parametrize("name", DEEP)
def test_deep_or_long_code_is_linted_or_refused_with_the_cause(project, name):
    project.write("odd.cu", DEEP[name])
    odd = lint_beside_a_bad_file(project, "--timeout", "20")
    assert odd["status"] == "complete" or any(word in odd["reason"] for word in ["limit", "nest"])


def test_a_long_chain_of_operators_after_an_error_is_still_linted(project):
    project.write("odd.cu", "#include <iostream>\nvoid report() { auto rates = undeclared(); std::cout"
                  + ' << rates[0] << " "' * 40 + "; }\n")
    odd = lint_beside_a_bad_file(project, "--timeout", "20")
    assert odd["status"] == "partial" and "undeclared" in odd["reason"]


def test_nesting_past_the_limits(project):
    project.write("odd.cu", in_kernel("{" * 20000 + "}" * 20000))
    odd = lint_beside_a_bad_file(project, "--allow-partial")
    assert odd["status"] == "partial" and "nesting" in odd["reason"]

    project.environment["ASAN_OPTIONS"] = "handle_segv=0"
    project.write("odd.cu", in_kernel("*out = " + "!" * 3000000 + "x;"))
    odd = lint_beside_a_bad_file(project)
    assert odd["status"] == "failed" and "nests too deeply" in odd["reason"]


@pytest.mark.parametrize("name", EXPLOSIVE)
def test_code_that_explodes_meets_a_limit(project, name):
    project.write("odd.cu", EXPLOSIVE[name])
    odd = lint_beside_a_bad_file(project, "--timeout", "10", "--memory-limit", "600")
    assert odd["status"] == "failed" and "limit" in odd["reason"]


@pytest.mark.parametrize("dress", [
    lambda text: b"\xef\xbb\xbf" + text, lambda text: text.replace(b"\n", b"\r\n"), lambda text: text.replace(b"\n", b"\r"),
    lambda text: text.replace(b";\n", b"; // caf\xe9\n")], ids=["bom", "crlf", "cr", "latin1"])
def test_files_as_people_save_them(project, dress):
    text = (DOUBTFUL.replace("{\n", "{") + BAD).encode()  # One finding lies on the first line.
    project.write("a.cu", text)
    clean = project.report("a.cu")
    project.write("a.cu", dress(text))
    assert project.report("a.cu") == clean and len(clean["findings"]) == 2
    assert json.loads(project.lint("--format", "sarif", "a.cu", status=1).stdout)["runs"][0]["results"]


@pytest.mark.parametrize("number, whole_group", [(signal.SIGINT, True), (signal.SIGINT, False), (signal.SIGKILL, False)])
def test_an_interrupted_run_leaves_no_process(project, number, whole_group):
    path = project.write("a.cu", BAD)
    project.wrap_worker("echo $$ > started; mv started pid; exec sleep 600")
    run = project.start(project.command("--fix", "a.cu"), start_new_session=True,
                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until((project / "pid").exists)
    (os.killpg if whole_group else os.kill)(run.pid, number)
    assert run.communicate() == ("", "") and run.returncode == -number
    wait_until(lambda: not is_running(int((project / "pid").read_text())))
    assert path.read_text() == BAD


def no_room(size):
    """Makes every write to a file fail past `size` bytes, as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_under_fix(project):
    path = project.write("a.cu", BAD)
    result = project.lint("--no-cache", "--fix", "a.cu", preexec_fn=no_room(100), status=2)
    assert "a.cu was not fixed" in result.stderr and MISSING in result.stdout
    assert path.read_text() == BAD and os.listdir(project.folder) == ["a.cu"]


def test_a_full_disk_under_the_cache(project):
    project.write("a.cu", "#include <cstdio>\n" + BAD)
    cramped = project.lint("a.cu", preexec_fn=no_room(200), status=1)
    assert [path for path in project.cache.rglob("*") if path.is_file() and path.stat().st_size == 200] == []
    usual = project.lint("a.cu", status=1)
    assert (cramped.stdout, cramped.stderr) == (usual.stdout, usual.stderr)


def test_a_full_disk_under_the_output(project):
    project.write("a.cu", BAD)
    with open("/dev/full", "w") as full:
        assert "No space left" in project.lint("a.cu", stdout=full, status=2).stderr


def test_a_closed_output_pipe(project):
    project.write("a.cu", BAD)
    reader, writer = os.pipe()
    os.close(reader)
    assert project.lint("-q", "a.cu", stdout=writer, status=1).stderr == ""
    os.close(writer)
