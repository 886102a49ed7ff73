# shellcheck shell=bash
# Sourced by the other scripts: installs missing Debian packages, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(build-essential cmake ninja-build libclang-22-dev libclang-common-22-dev libomp-22-dev
  libglib2.0-dev libjansson-dev libyaml-dev libz3-dev)

# install_packages NAME...
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so your system's versions of these must be installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists could not be updated; going on" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    "${missing[@]}" >&2 || {
    echo "Installing failed. If this release has no LLVM 22, https://apt.llvm.org has it." >&2
    return 1
  }
}

# configure FOLDER [CMAKE_OPTION...]. A folder that is configured already keeps its generator.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$root/$1" --log-level=WARNING "${@:2}" >&2
}

# build FOLDER [TARGET...]
build() {
  cmake --build "$root/$1" --parallel "$(nproc)" ${2:+--target "${@:2}"} >&2
}
