"""Installs the packages of a list such as conda-x86_64.txt from conda-forge.

    fetch_dependencies.py LIST PREFIX

rattler downloads them and checks their hashes. It runs none of their scripts, and nothing stays outside PREFIX.
"""

import asyncio
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rattler import BuildString, Channel, ChannelConfig, Config, PackageRecord, PrefixRecord, RepoDataRecord, install
from rattler.exceptions import ConfigError, InstallerError
from rattler.package import CondaArchiveIdentifier


def channel_url() -> str:
    alias = os.environ.get("CONDA_CHANNEL_ALIAS")
    return Channel("conda-forge", ChannelConfig(alias.rstrip("/") + "/") if alias else None).base_url


def record_of(line: str, channel: str) -> RepoDataRecord:
    sha256, path = line.split()
    subdir, file_name = path.split("/")
    archive = CondaArchiveIdentifier.from_str(file_name)
    package = PackageRecord(archive.name, archive.version, BuildString(archive.build_string), 0, subdir,
                            sha256=bytes.fromhex(sha256))
    return RepoDataRecord(package, file_name, channel + path, channel)


def copy_licenses(prefix: Path) -> None:
    for file in (prefix / "conda-meta").glob("*.json"):
        package = PrefixRecord.from_path(file)
        licenses = Path(package.extracted_package_dir) / "info/licenses"
        if licenses.is_dir():
            shutil.copytree(licenses, prefix / "share/licenses" / package.name.normalized, dirs_exist_ok=True)


def fetch(listing: Path, prefix: Path) -> None:
    lines = [line for line in listing.read_text().splitlines() if line and not line.startswith("#")]
    records = [record_of(line, channel_url()) for line in lines]
    with TemporaryDirectory(dir=prefix.parent) as cache:
        asyncio.run(install(records, prefix, cache_dir=Path(cache), config=Config.load_from_default_locations("pixi"),
                            execute_link_scripts=False, show_progress=False))
        copy_licenses(prefix)


if __name__ == "__main__":
    try:
        fetch(Path(sys.argv[1]), Path(sys.argv[2]))
    except (ConfigError, InstallerError) as error:
        sys.exit(str(error))
