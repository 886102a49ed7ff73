"""Runs the worker itself, whose report shows what the front end did."""

import json
import os
import shutil

import pytest

TOOLKIT = os.environ.get("CUDA_HOME") or (shutil.which("nvcc") and os.path.realpath(shutil.which("nvcc") + "/../.."))
needs_toolkit = pytest.mark.skipif(not TOOLKIT, reason="no CUDA toolkit")
with_each_toolkit = pytest.mark.parametrize(
    "toolkit", ["none", pytest.param(TOOLKIT, marks=needs_toolkit)], ids=["built-in", "toolkit"])


def command(project, name, *flags, toolkit="none", cache=True, options=()):
    cache_dir = project.cache if cache is True else cache
    return [os.environ["CUDALINT_WORKER"], *(["--cuda-path", toolkit] if toolkit else []),
            *(["--cache-dir", str(cache_dir)] if cache else []), *options, name, "--", *flags]


def parse(project, name, *flags, env=(), **options):
    return json.loads(project.call(*command(project, name, *flags, **options), env=env).stdout)


def precompiled(report):
    """How many precompiled headers were reused, and how many built."""
    return report["stats"]["precompiled_headers_reused"], report["stats"]["precompiled_headers_built"]


def outcome(report):
    """All that must not depend on the header cache."""
    return {key: value for key, value in report.items() if key not in ("stats", "ending", "dependencies", "search")}


def found(report):
    """The worker runs every rule; this leaves out those on unchecked errors, which are off by default."""
    return [(finding["line"], finding["rule"]) for finding in report["findings"]
            if not finding["rule"].startswith("unchecked-")]
