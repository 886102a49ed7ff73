"""Fetching from a channel served here, and what the build says when it can't get a dependency."""

import hashlib
import io
import json
import re
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from workspace import ROOT

PACKAGE = "linux-64/sample-1.0-0.tar.bz2"


def package_bytes():
    header = b"int sample;\n"
    entry = {"_path": "include/sample.h", "path_type": "hardlink", "size_in_bytes": len(header),
             "sha256": hashlib.sha256(header).hexdigest()}
    index = {"name": "sample", "version": "1.0", "build": "0", "build_number": 0}
    files = {"include/sample.h": header, "info/licenses/LICENSE": b"Terms\n", "info/index.json": json.dumps(index).encode(),
             "info/paths.json": json.dumps({"paths_version": 1, "paths": [entry]}).encode()}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """One with the rattler that pip would give the build."""
    folder = tmp_path_factory.mktemp("venv")
    [requirement] = re.findall(r"py-rattler==[\d.]+", (ROOT / "pyproject.toml").read_text())
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    subprocess.run([sys.executable, "-m", "pip", "--python", folder, "install", "--quiet", requirement], check=True)
    return folder / "bin/python"


@pytest.fixture
def channel(project):
    content, requests = package_bytes(), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if not self.path.endswith(PACKAGE):
                return self.send_error(404)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(content)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}"
        project.environment = {name: value for name, value in project.environment.items() if "proxy" not in name.lower()}
        project.environment.update(CONDA_CHANNEL_ALIAS=f"{url}/alias", XDG_CONFIG_HOME=str(project / "config"))
        yield SimpleNamespace(url=url, requests=requests, sha256=hashlib.sha256(content).hexdigest())
        server.shutdown()


def fetch(project, python, sha256, status=0):
    listing = project.write("list.txt", f"# A comment.\n\n{sha256}  {PACKAGE}\n")
    return project.call(python, ROOT / "packaging/fetch_dependencies.py", listing, project / "prefix", status=status)


def test_a_package_is_installed_with_its_license(project, python, channel):
    fetch(project, python, channel.sha256)
    assert channel.requests == [f"/alias/conda-forge/{PACKAGE}"]
    assert (project / "prefix/include/sample.h").read_text() == "int sample;\n"
    assert (project / "prefix/share/licenses/sample/LICENSE").read_text() == "Terms\n"


def test_a_package_with_another_hash_is_refused(project, python, channel):
    refusal = fetch(project, python, "0" * 64, status=1).stderr
    assert "sample" in refusal and "mismatch" in refusal and "Traceback" not in refusal
    assert not (project / "prefix/include").exists()


def test_a_configured_mirror_is_used(project, python, channel):
    project.write("config/pixi/config.toml", f'[mirrors]\n"{channel.url}/alias/conda-forge" = ["{channel.url}/mirror"]\n')
    fetch(project, python, channel.sha256)
    assert channel.requests == [f"/mirror/{PACKAGE}"]


def test_a_proxy_is_used(project, python, channel):
    project.environment["HTTP_PROXY"] = channel.url
    fetch(project, python, channel.sha256)
    assert channel.requests == [f"{channel.url}/alias/conda-forge/{PACKAGE}"]


def refusal_to_configure(project, *options):
    result = project.call("cmake", "-S", ROOT, "-B", project.parent / "build", *options, status=1)
    return " ".join(result.stderr.split())


def test_a_missing_library_is_named_with_its_command(project):
    refusal = refusal_to_configure(project, f"-DLLVM_ROOT={project.folder}")
    assert "Not found in the system: libclang." in refusal and "apt install libclang-22-dev If" in refusal


def test_a_failed_fetch_gives_its_cause_and_the_command_too(project, python, channel):
    refusal = refusal_to_configure(project, f"-DLLVM_ROOT={project.folder}", "-DCUDALINT_DEPENDENCIES=auto",
                                   f"-DPython_EXECUTABLE={python}")
    assert "apt install libclang-22-dev" in refusal and "404" in refusal


def test_a_missing_compiler_is_named_with_its_command(project):
    project.environment["CC"] = "false"
    assert "apt install gcc libc6-dev" in refusal_to_configure(project)
