"""A long run forks its workers from one that has loaded libclang."""

import pytest
from workspace import BAD, MISSING, is_running

NAMES = [f"{letter}.cu" for letter in "abcde"]


@pytest.fixture
def folder(project):
    for name in NAMES:
        project.write(name, BAD.replace("reverse", "reverse_" + name[0]).replace("run(", f"run_{name[0]}("))
    return project


def test_one_worker_is_loaded_and_none_is_left(folder):
    folder.wrap_worker(f'echo $$ >> "{folder.parent}/pids"')
    assert folder.found("-j1", ".") == [(name, 8, MISSING) for name in NAMES]
    [pid] = (folder.parent / "pids").read_text().split()
    assert not is_running(int(pid))


def test_without_a_resident_each_worker_starts_afresh(folder):
    folder.wrap_worker('[ "$1" = --resident ] && exit 1')
    assert folder.found("-j1", ".") == [(name, 8, MISSING) for name in NAMES]


def test_a_fork_that_meets_a_limit_fails_its_file_alone(folder):
    folder.write("odd.cu", "#define M0 1 +\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40)) + "int x = M40 1;\n")
    report = folder.report("-j1", "--memory-limit", "600", ".", status=2)
    assert [finding["file"] for finding in report["findings"]] == NAMES
    assert "limit" in report["files"][-1]["reason"]
