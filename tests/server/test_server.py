"""`cudalint server` under a scripted client."""

import os
import re
import shutil
import signal
import time
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from editor import Editor, at, children_of, descendants_of, text_in
from workspace import BAD, DOUBTFUL, GOOD, KERNEL, MISSING, ROOT, SIZED, is_running, staged_finding, wait_until

AT_LAUNCH = [(8, MISSING)]
ENDLESS = ("template <int N, class T> struct A { enum { v = A<N - 1, T *>::v + A<N - 1, T[1]>::v }; };\n"
           "template <class T> struct A<0, T> { enum { v = 1 }; };\nint x = A<40, int>::v;\n")
CUPY = f'import cupy\nkernel = cupy.RawKernel(r"""\nextern "C" {KERNEL}""", "reverse")\nkernel((1,), (64,), (cupy.zeros(64, "int32"),))\n'


@pytest.fixture(scope="module")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def launch(project, shared_cache):
    project.environment["CUDALINT_CACHE_DIR"] = str(shared_cache)
    editors = []

    def start(*options):
        editors.append(Editor(project, *options))
        return editors[-1]

    yield start
    for editor in editors:
        editor.process.kill()
        editor.process.wait()


@pytest.fixture
def editor(launch):
    editor = launch().initialize()
    yield editor
    editor.finish()


def test_the_buffer_is_linted_and_the_file_left_alone(project, editor):
    path = project.write("a.cu", GOOD)
    assert editor.open("a.cu").found("a.cu") == []
    assert editor.change("a.cu", BAD).found("a.cu") == AT_LAUNCH
    assert path.read_text() == GOOD and project.found("a.cu") == []
    editor.close("a.cu")
    editor.wait_for("a.cu", [])
    assert editor.open("new.cu", BAD).found("new.cu") == AT_LAUNCH and not (project / "new.cu").exists()


def test_the_findings_are_the_command_lines(project, editor):
    project.write(".cudalint.yaml", "baseline: old.json\n")
    project.write("a.cu", DOUBTFUL.replace("fill", "accepted").replace("1.5f", "2.5f"))
    project.lint("--write-baseline", "a.cu")
    project.write("a.cu", (project / "a.cu").read_text() + BAD + DOUBTFUL
                  + DOUBTFUL.replace("fill", "hushed").replace(";", "; // cudalint: ignore[memset-value]"))
    findings, diagnostics = project.report("a.cu")["findings"], editor.open("a.cu").diagnostics("a.cu")

    def span(place):
        return {"start": at(place["line"] - 1, place["column"] - 1), "end": at(place["end_line"] - 1, place["end_column"] - 1)}

    assert [finding["severity"] for finding in findings] == ["error", "warning"] and findings[0]["related"]
    assert [diagnostic["severity"] for diagnostic in diagnostics] == [1, 2]
    for finding, diagnostic in zip(findings, diagnostics):
        assert (diagnostic["code"], diagnostic["range"]) == (finding["rule"], span(finding))
        assert diagnostic["message"] == f"{finding['message']}\nhelp: {finding['help']}"
        assert diagnostic["relatedInformation"] == [
            {"location": {"uri": editor.uri("a.cu"), "range": span(place)}, "message": place["message"]} for place in finding["related"]]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_in_utf16(editor, line_end):
    text = GOOD.replace("  reverse<<<", "  /* é€😀 */ reverse<<<").replace("\n", line_end)
    editor.open("a.cu", text)
    start = len("  /* é€😀 */ reverse<<<1, 64".encode("utf-16-le")) // 2
    editor.change("a.cu", (at(7, start), at(7, start + 5), ""), (at(0, 0), at(0, 0), "// 😀" + line_end))
    [diagnostic] = editor.diagnostics("a.cu")
    assert re.match(r"reverse|<<<", text_in(editor.texts["a.cu"], diagnostic["range"]))
    before, actions = editor.texts["a.cu"], editor.actions("a.cu", 8)
    assert editor.apply("a.cu", actions["Fix"]).found("a.cu") == [] and "<<<1, 64, " in editor.texts["a.cu"]
    assert editor.change("a.cu", before).apply("a.cu", actions["Suppress"]).found("a.cu") == []
    assert editor.texts["a.cu"].split(line_end)[8] == f"  // cudalint: ignore[{MISSING}]"


@pytest.mark.parametrize("in_buffer", ["", "\ufeff"])
def test_a_byte_order_mark(project, editor, in_buffer):
    text = DOUBTFUL.replace("{\n", "{")
    project.write("a.cu", "\ufeff" + text)
    [finding], [diagnostic] = project.report("a.cu")["findings"], editor.open("a.cu", in_buffer + text).diagnostics("a.cu")
    assert text_in(in_buffer + text, diagnostic["range"]) == text[finding["column"] - 1:finding["end_column"] - 1]
    assert editor.apply("a.cu", editor.actions("a.cu", 0)["Suppress"]).found("a.cu") == []
    assert editor.texts["a.cu"].startswith(in_buffer + "//")


def test_a_quick_fix_is_what_fix_writes(project, editor):
    path = project.write("a.cu", BAD)
    editor.open("a.cu")
    assert editor.actions("a.cu", 1) == {}
    editor.apply("a.cu", editor.actions("a.cu", 7)["Fix"])
    project.lint("--fix", "a.cu")
    assert editor.texts["a.cu"] == path.read_text() != BAD


def test_a_fix_that_fails_its_trial_is_not_offered(project, launch):
    path = project.write("a.cu", BAD)
    project.stage_findings(staged_finding(path, 8, 3, (8, 18, 8, 18, ", 4")))
    editor = launch().initialize().open("a.cu")
    assert editor.found("a.cu") == AT_LAUNCH and list(editor.actions("a.cu", 7)) == ["Suppress"]


def test_suppressing_on_a_continued_line(editor):
    editor.open("a.cu", DOUBTFUL.replace("{\n", "{ \\\n"))
    assert editor.apply("a.cu", editor.actions("a.cu", 1)["Suppress"]).found("a.cu") == []
    assert "\\\n  " in editor.texts["a.cu"] and "/* cudalint: ignore[memset-value] */" in editor.texts["a.cu"]


def test_hover_and_the_rules_page(project, editor):
    editor.open("a.cu", BAD + "__device__ void unseen(int *);\n__global__ void other(int *data) {\n  unseen(data);\n}\n")
    project.write("a.cu", editor.texts["a.cu"])
    listing = project.lint("--coverage", "a.cu", status=1).stdout
    page = project.call(project.executable, "explain", MISSING).stdout
    on_first, on_second = editor.hover("a.cu", 0, 18), editor.hover("a.cu", 11, 3)
    assert "kernel 'reverse': " in on_first and "other" not in on_first
    assert "kernel 'other': partial" in on_second and "gap in 'other'" in on_second
    assert set((on_first + on_second).splitlines()) - {"```text", "```"} <= set(listing.splitlines())
    assert editor.hover("a.cu", 7, 4).startswith(on_first)
    assert editor.hover("a.cu", 6, 1) is None and editor.hover("a.cu", 999, 999) is None
    [diagnostic] = editor.diagnostics("a.cu")
    assert page in editor.hover("a.cu", **diagnostic["range"]["start"])
    assert Path(unquote(urlparse(diagnostic["codeDescription"]["href"]).path)).read_text() == page


def test_an_unsaved_header(project, editor):
    project.write("size.h", "#define BYTES 256\n")
    project.write("a.cu", '#include "size.h"\n' + SIZED)
    assert project.found("a.cu") == [] and editor.open("a.cu").found("a.cu") == []
    editor.open("size.h").change("size.h", "#define BYTES 0\n")
    editor.wait_for("a.cu", [(9, MISSING)])
    assert project.found("a.cu") == []
    editor.close("size.h")
    editor.wait_for("a.cu", [])


def test_a_finding_in_a_header(project, editor):
    project.write("fill.cuh", "inline " + DOUBTFUL)
    project.write("a.cu", '#include "fill.cuh"\nvoid run(float *data) { fill(data); }\n')
    assert editor.open("a.cu").found("a.cu") == [] and editor.found("fill.cuh") == [(2, "memset-value")]
    assert editor.open("fill.cuh").found("fill.cuh") == [(2, "memset-value")]
    assert editor.apply("fill.cuh", editor.actions("fill.cuh", 1)["Suppress"]).found("fill.cuh") == []


def test_a_program_of_two_buffers(project, editor):
    project.write(".cudalint.yaml", "")
    project.write("a.cu", SIZED.replace("int *data) {\n  reverse", "int *data, int BYTES) {\n  reverse"))
    main = "void run(int *, int);\nint main() {\n  int *data;\n  cudaMalloc(&data, 256);\n  run(data, 256);\n  cudaFree(data);\n}\n"
    project.write("main.cu", main)
    assert MISSING not in dict(editor.open("a.cu").found("a.cu")).values()
    editor.open("main.cu").change("main.cu", main.replace("data, 256);\n  cudaFree", "data, 0);\n  cudaFree"))
    editor.wait(lambda: MISSING in str(editor.current("a.cu")))
    editor.change("main.cu", main)
    editor.wait(lambda: MISSING not in str(editor.current("a.cu")))


def test_a_python_file(project, editor):
    project.write("a.py", "print()\n")
    assert editor.open("a.py").found("a.py") == []
    assert editor.change("a.py", CUPY).found("a.py") == [(10, MISSING)]
    assert "kernel 'reverse'" in editor.hover("a.py", 4, 3)
    assert editor.apply("a.py", editor.actions("a.py", 9)["Suppress"]).found("a.py") == []
    assert editor.texts["a.py"].splitlines()[9] == f"# cudalint: ignore[{MISSING}]"
    racy = CUPY.replace("  __syncthreads();\n", "").replace("),))", "),), shared_mem=256)")
    [(line, rule)] = editor.change("a.py", racy).found("a.py")
    assert editor.apply("a.py", editor.actions("a.py", line - 1)["Suppress"]).found("a.py") == []
    assert editor.texts["a.py"].splitlines()[line - 1] == f"  // cudalint: ignore[{rule}]"
    assert editor.change("a.py", CUPY + "def (").found("a.py") == [] and editor.shown == []


def test_changes_on_disk_are_followed_with_no_word_from_the_editor(project, editor):
    project.write("size.h", "#ifndef BYTES\n#define BYTES 256\n#endif\n")
    project.write("src/a.cu", '#include "../size.h"\n' + SIZED)
    assert editor.open("src/a.cu").found("src/a.cu") == []
    project.write("size.h", "#ifndef BYTES\n#define BYTES 0\n#endif\n")
    editor.wait_for("src/a.cu", [(9, MISSING)])
    project.database("build/compile_commands.json", {"src/a.cu": ["nvcc", "-DBYTES=256"]})
    editor.wait_for("src/a.cu", [])
    project.database("build/compile_commands.json", {"src/a.cu": ["nvcc"]})
    editor.wait_for("src/a.cu", [(9, MISSING)])
    project.write(".cudalint.yaml", f"rules:\n  {MISSING}: off\n")
    editor.wait_for("src/a.cu", [])
    project.write(".cudalint.yaml", "rules:\n  no-such-rule: off\n")
    assert "no-such-rule" in editor.wait(lambda: editor.shown)[0]
    (project / ".cudalint.yaml").unlink()
    editor.wait_for("src/a.cu", [(9, MISSING)])


def test_a_database_that_the_server_keeps_between_edits_is_still_followed(project, editor):
    text = "#ifndef BYTES\n#define BYTES 0\n#endif\n" + SIZED
    project.write("a.cu", text)
    project.database("compile_commands.json", {"a.cu": ["nvcc", "-DBYTES=256"]})
    time.sleep(2.1)  # A fresher file is not kept.
    assert editor.open("a.cu").found("a.cu") == []
    assert editor.change("a.cu", text + "\n").found("a.cu") == []
    project.database("compile_commands.json", {"a.cu": ["nvcc", "-DBYTES=0"]})
    assert editor.change("a.cu", text + "\n\n").found("a.cu") == [(11, MISSING)]


def test_half_typed_code(editor):
    editor.open("a.cu", "")
    for end in range(5, len(GOOD), 9):
        assert editor.change("a.cu", GOOD[:end]).found("a.cu") == [], GOOD[:end]
        # A store that is cut short may be a true fault.
        assert len(editor.change("a.cu", GOOD[:end] + GOOD[GOOD.index("\n", end):]).found("a.cu")) <= 1, GOOD[:end]
    assert editor.shown == [] and "only partly linted" in editor.logged[0]


def resident_of(editor):
    [pid] = [pid for pid in children_of(editor.process.pid) if b"--resident" in Path(f"/proc/{pid}/cmdline").read_bytes()]
    return pid


def start_endless_lint(editor):
    """Returns the worker's pid."""
    assert editor.open("a.cu", BAD).found("a.cu") == AT_LAUNCH
    resident = resident_of(editor)
    editor.change("a.cu", ENDLESS)
    return wait_until(lambda: children_of(resident))[0]


def test_an_edit_cancels_the_run_and_its_requests(launch):
    editor = launch("--timeout", "6000", "--memory-limit", "60000").initialize()
    worker = start_endless_lint(editor)
    where = {"textDocument": {"uri": editor.uri("a.cu")}, "position": at(0, 0)}
    editor.notify("$/cancelRequest", id=editor.ask("textDocument/hover", **where))
    editor.ask("textDocument/hover", **where)
    assert editor.change("a.cu", BAD).found("a.cu") == AT_LAUNCH
    assert [editor.next_reply()["error"]["code"] for _ in range(2)] == [-32800, -32801]
    wait_until(lambda: not is_running(worker))
    assert editor.shown == []


@pytest.mark.parametrize("victim", ["worker", "resident", "linter"])
def test_a_process_that_dies_is_replaced(editor, victim):
    worker, resident = start_endless_lint(editor), resident_of(editor)
    [linter] = set(children_of(editor.process.pid)) - {resident}
    os.kill({"worker": worker, "resident": resident, "linter": linter}[victim], signal.SIGKILL)
    assert editor.found("a.cu") == [] and "was not linted" in editor.shown[0]
    assert editor.change("a.cu", BAD).found("a.cu") == AT_LAUNCH
    assert (resident_of(editor) == resident) == (victim != "resident")
    wait_until(lambda: not is_running(worker))


def test_a_linter_that_is_gone_is_started_for_a_question(editor):
    before = editor.open("a.cu", BAD).hover("a.cu", 0, 0)
    [linter] = set(children_of(editor.process.pid)) - {resident_of(editor)}
    os.kill(linter, signal.SIGKILL)
    wait_until(lambda: linter not in children_of(editor.process.pid))
    assert "reverse" in before and editor.hover("a.cu", 0, 0) == before


def test_a_runaway_worker_meets_its_limit(launch):
    editor = launch("--timeout", "4").initialize()
    assert editor.open("a.cu", ENDLESS).found("a.cu") == [] and "limit" in editor.shown[0]
    wait_until(lambda: children_of(resident_of(editor)) == [])
    editor.finish()


@pytest.mark.parametrize("end", [Editor.finish, lambda editor: editor.process.stdin.close(), lambda editor: editor.process.kill()])
def test_no_process_is_left(launch, end):
    editor = launch().initialize()
    start_endless_lint(editor)
    processes = [editor.process.pid, *descendants_of(editor.process.pid)]
    end(editor)
    wait_until(lambda: not any(map(is_running, processes)))


def test_memory_is_flat_over_a_thousand_edits(project, launch, shared_cache):
    project.environment["ASAN_OPTIONS"] = "quarantine_size_mb=0:malloc_context_size=0:detect_stack_use_after_return=0"
    editor = launch().initialize().open("a.cu", BAD)

    def use_after(edits):
        for number in range(edits):
            editor.change("a.cu", f"{BAD}int edit{editor.versions['a.cu']};\n//{'x' * 8000}\n")
            if number % 25 == 24:
                assert editor.found("a.cu") == AT_LAUNCH
        editor.hover("a.cu", 0, 0)
        processes = [Path(f"/proc/{pid}") for pid in (editor.process.pid, resident_of(editor))]
        kilobytes = sum(int(re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())[1]) for process in processes)
        return kilobytes, len(os.listdir(processes[0] / "fd")), len(os.listdir(shared_cache / "lint-results"))

    early, late = use_after(200), use_after(1000)
    assert late[0] < early[0] + 4000 and late[1:] == early[1:]  # A leak of each text would be 8,000.


@pytest.mark.parametrize("body, code, number", [
    (b"{", -32700, None), (b"", -32700, None), (b'{"method": "\xff"}', -32700, None),
    ([], -32600, None), (7, -32600, None), ({"jsonrpc": "2.0", "id": 7}, -32600, 7),
    ({"id": "a", "method": "shutdown"}, -32600, "a"), ({"jsonrpc": "2.0", "id": [], "method": "shutdown"}, -32600, None),
    ({"jsonrpc": "2.0", "id": 7, "method": "initialize"}, -32600, 7),
    ({"jsonrpc": "2.0", "id": 7, "method": "textDocument/definition"}, -32601, 7),
    ({"jsonrpc": "2.0", "id": 7, "method": "textDocument/hover"}, -32602, 7),
    ({"jsonrpc": "2.0", "id": 7, "method": "textDocument/hover", "params": {"position": at(0, 0)}}, -32602, 7),
    ({"jsonrpc": "2.0", "id": 7, "method": "textDocument/codeAction", "params": {"range": {"start": at(-1, 0)}}}, -32602, 7),
])
def test_a_malformed_message(editor, body, code, number):
    editor.send(body)
    reply = editor.next_reply()
    assert (reply["error"]["code"], reply["id"]) == (code, number)


@pytest.mark.parametrize("header", [b"Length: 2", b"Content-Length: -2", b"Content-Length: 99999999999999999999999"])
def test_a_malformed_header(editor, header):
    editor.write(header + b"\r\n\r\n{}")
    assert editor.next_reply()["error"]["code"] == -32700


def test_malformed_notifications_lose_nothing(editor):
    editor.open("a.cu", BAD)
    editor.notify("textDocument/didOpen")
    editor.notify("textDocument/didChange", textDocument={"uri": editor.uri("a.cu")}, contentChanges=[{"text": ""}, {"range": 1}])
    editor.notify("no/such/method")
    assert editor.change("a.cu", (at(0, 0), at(0, 0), "\n")).found("a.cu") == [(9, MISSING)]
    assert len(editor.logged) == 2 and editor.hover("closed.cu", 0, 0) is None


def test_the_order_of_a_session(launch):
    editor = launch("--stdio")
    editor.ask("shutdown")
    assert editor.next_reply()["error"]["code"] == -32002
    editor.initialize().notify("exit")
    assert editor.process.wait() == 1
    editor = launch().initialize()
    editor.request("shutdown")
    editor.ask("shutdown")
    assert editor.next_reply()["error"]["code"] == -32600


def test_wrong_calls(project):
    assert "--fix" in project.call(project.executable, "server", "--fix", status=2).stderr
    for arguments in ([], ["client"]):
        assert "./server" in project.call(project.executable, "server", *arguments, status=2).stderr


def test_neovim(project, shared_cache):
    if not shutil.which("nvim"):
        pytest.skip("nvim is not installed")
    path = project.write("a.cu", BAD.replace("  reverse<<<", "  /* é😀 */ reverse<<<").replace("\n", "\r\n"))
    homes = {f"XDG_{kind}_HOME": str(project.parent / "nvim") for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    project.script("../bin/cudalint", f'exec "{project.executable}" "$@" --cuda-path none')
    setup = project.write("../init.lua", re.search("```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[1])
    project.call("nvim", "--headless", "--clean", "-n", "-u", setup, "a.cu", "-S", ROOT / "tests/server/neovim.lua",
                 env={"PATH": f"{project.parent}/bin:{os.environ['PATH']}", "CUDALINT_CACHE_DIR": str(shared_cache), **homes})
    assert "reverse<<<1, 64, " in path.read_text() and path.read_bytes().count(b"\r\n") == 10
    assert project.found("a.cu") == []
