# shellcheck shell=bash
# What the scripts share: installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${TTT_BUILD_DIR:-$root/build}

# Debian's and Ubuntu's names.
# shellcheck disable=SC2034  # used by the scripts that source this one
build_packages=(g++ cmake ninja-build pkg-config libasio-dev nlohmann-json3-dev libspdlog-dev libsqlite3-dev
                libcli11-dev libssl-dev libutf8proc-dev libncurses-dev libicu-dev liblemon-dev libuchardet-dev
                libarchive-dev libyaml-dev libsodium-dev)
# shellcheck disable=SC2034
portable_packages=(libbz2-dev liblzma-dev libzstd-dev nettle-dev zlib1g-dev)
# shellcheck disable=SC2034
metrics_packages=(prometheus-cpp-dev libmicrohttpd-dev)
# shellcheck disable=SC2034
ssh_packages=(libssh-dev)
# shellcheck disable=SC2034
postgres_packages=(libpq-dev)
# shellcheck disable=SC2034
test_packages=(catch2 python3-pytest "${postgres_packages[@]}" postgresql)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. Without apt it can only list them.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This isn't Debian or Ubuntu. If the build fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() how=apt-get
    for package in "$@"; do
        if ! dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        how="sudo apt-get"
    fi
    echo "Installing missing packages with $how: ${missing[*]}" >&2
    as_root apt-get update -qq </dev/null >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
        "${missing[@]}" </dev/null >&2
}

# Takes CMake's options. A folder that is already configured keeps its generator.
configure() {
    local generator=()
    if [[ ! -f $build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$build" --log-level=WARNING "${generator[@]}" "$@" >/dev/null
}

# The build that is ready soonest, unless a usual one is there already. Takes CMake's options. It has the bots' commands
# only once -DTTT_QUICK_BOTS=ON has asked for them.
configure_for_playing() {
    if [[ ! -f $build/CMakeCache.txt ]]; then
        echo "Building ttt. The first time takes a minute or two." >&2
        configure -DTTT_QUICK=ON -DTTT_QUICK_BOTS=OFF "$@"
    elif [[ -f $build/quick ]]; then
        configure -DTTT_QUICK=ON "$@"
    else
        configure
    fi
}

# Takes the targets; with none, builds everything.
compile() {
    NINJA_STATUS='[%f of %t, %es] ' cmake --build "$build" --parallel "$(nproc)" ${1:+--target "$@"} </dev/null >&2
}
