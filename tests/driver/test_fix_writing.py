"""--fix and --write-baseline keep all of a file but its text, or leave it alone and say why."""

import os
import shutil
import struct
import subprocess

import pytest
from workspace import BAD

ACCESS_LIST = struct.pack("<I", 2) + b"".join(
    struct.pack("<HHi", *entry) for entry in [(1, 6, -1), (2, 6, 1234), (4, 4, -1), (16, 6, -1), (32, 4, -1)])


@pytest.fixture(params=["fix", "baseline"])
def writing(request, project):
    """A file, and the arguments of a run that rewrites it."""
    source = project.write("a.cu", BAD)
    if request.param == "fix":
        return source, ["--no-cache", "--fix", "a.cu"]
    baseline = project.write("b.json", '{"version": 1, "baseline": []}')
    return baseline, ["--no-cache", "--baseline", "b.json", "--write-baseline", "a.cu"]


def metadata(path):
    status = path.stat()
    return status.st_mode, status.st_uid, status.st_gid, {name: os.getxattr(path, name) for name in os.listxattr(path)}


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError:
        pytest.skip(f"this file system has no {name}")


@pytest.mark.parametrize("name, value, on_folder", [
    ("user.origin", b"\0kept", False), ("system.posix_acl_access", ACCESS_LIST, False),
    ("system.posix_acl_default", ACCESS_LIST, True)], ids=["attribute", "access list", "folder's default list"])
def test_attributes_stay_as_they_were(project, writing, name, value, on_folder):
    path, arguments = writing
    if os.geteuid() == 0:
        os.chown(path, 1234, 4321)
    path.chmod(0o2750)
    set_attribute(path.parent if on_folder else path, name, value)
    before, text = metadata(path), path.read_text()
    project.lint(*arguments)
    assert metadata(path) == before and path.read_text() != text


def test_a_file_with_hard_links_is_left_alone(project, writing):
    path, arguments = writing
    text = path.read_text()
    os.link(path, project / "other")
    assert "hard links" in project.lint(*arguments, status=2).stderr
    assert path.samefile(project / "other") and path.read_text() == text


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("setpriv"), reason="needs root and setpriv")
def test_a_file_whose_owner_cannot_be_kept_is_left_alone(project, writing):
    path, arguments = writing
    os.chown(path, 1234, 4321)
    before, text, names = metadata(path), path.read_text(), os.listdir(project.folder)
    result = project.call("setpriv", "--bounding-set=-chown", "--inh-caps=-chown", *project.command(*arguments), status=2)
    assert "owner and group" in result.stderr
    assert (metadata(path), path.read_text(), os.listdir(project.folder)) == (before, text, names)


@pytest.mark.parametrize("calls", ["fchown", "fchmod", "fsync", "/^rename"])
def test_a_kill_at_any_step_leaves_the_old_file(project, writing, calls):
    if not shutil.which("strace") or subprocess.run(["strace", "-o", os.devnull, "true"], check=False).returncode:
        pytest.skip("needs a working strace")
    path, arguments = writing
    path.chmod(0o664)
    before, text = metadata(path), path.read_text()
    project.call("strace", "-o", os.devnull, "-e", f"inject={calls}:signal=KILL", *project.command(*arguments), status=-9)
    assert (metadata(path), path.read_text()) == (before, text)


def test_a_baseline_is_written_through_links_to_no_file_yet(project):
    project.write("a.cu", BAD)
    (project / "shared").mkdir()
    (project / "b.json").symlink_to("shared/next.json")
    (project / "shared/next.json").symlink_to("real.json")
    project.lint("--baseline", "b.json", "--write-baseline", "a.cu")
    assert (project / "b.json").is_symlink() and (project / "shared/next.json").is_symlink()
    assert "dynamic-shared-missing" in (project / "shared/real.json").read_text()
