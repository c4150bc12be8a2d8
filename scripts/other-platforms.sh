#!/usr/bin/env bash
# From an x86-64 Linux machine: type-checks macOS, and runs the tests for Arm Linux under QEMU and
# for Windows under Wine.
#
# Usage: scripts/other-platforms.sh [macos | arm | windows]... [-- ARGUMENTS FOR THE TESTS]
#
# It installs what is missing: Debian's cross compilers and Wine with apt-get, and conda-forge's Rust
# and QEMU with micromamba. Those two and all that is built stay in $GRIDJUDGE_PLATFORMS_CACHE,
# which is target/other-platforms unless it is set.
set -euo pipefail
cd "$(dirname "$0")/.."

RUST_VERSION=1.94.0
# Debian 12's QEMU 7.2 keeps 240 kB of each thread that has ended, and the tests fill the machine.
QEMU_VERSION=10.2.2
ARM=aarch64-unknown-linux-gnu
MACOS=aarch64-apple-darwin
WINDOWS=x86_64-pc-windows-gnu

# Tests that an emulator cannot run, though the real system can. Each is "name: reason".
SKIPPED_UNDER_QEMU=(
    "deep_recursion_and_threads_both_work: QEMU ignores a request for a larger stack"
    "a_packages_programs_work_where_they_stand: the kernel cannot start a package's Arm binary"
    "a_checker_builds_and_runs_as_on_domjudge: the kernel cannot start a package's Arm binary"
    "spots_other_rule_reaches_every_part_of_a_package: the kernel cannot start a package's Arm binary"
    "export_own::: the kernel cannot start a package's Arm binary"
    "the_examples_in_the_docs_are_true: the kernel cannot start a package's Arm binary"
    "an_orbs_solver_that_gives_up: beside other tests, QEMU is too slow for a shrink's one minute"
    "processes::scarcity: the limits would hit QEMU's own threads and memory"
)
SKIPPED_UNDER_WINE=(
    "the_slowest_cases_are_found_among_many: Wine does not count the CPU time of a job"
    "solvers_stand_side_by_side_and_a_crash_names_its_case: Wine does not count the CPU time of a job"
    "growth_tells_a_linear_solver_from_a_cubic_one: Wine does not count the CPU time of a job"
    "a_rust_module_counts_as_an_include: there is no rustc under Wine"
    "planted::an_update_followed_by_a_query: Wine's pipes are too slow for a shrink's one minute"
)

cache=$(realpath -m "${GRIDJUDGE_PLATFORMS_CACHE:-target/other-platforms}")
export CARGO_TARGET_DIR=$cache/build

fail() {
    echo "$0: $1" >&2
    exit "${2:-1}"
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs the packages after the first argument, unless the command that it names is there.
need() {
    local command=$1
    shift
    command -v "$command" >/dev/null && return
    command -v apt-get >/dev/null || fail "$command is needed; on Debian, install: $*" 2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# Installs the packages after the first argument into the folder that it names, and uses them.
use_from_conda_forge() {
    local prefix=$cache/$1
    shift
    if [ ! -d "$prefix/bin" ]; then
        command -v micromamba >/dev/null || fail "micromamba is needed, to install: $*" 2
        micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
    fi
    PATH=$prefix/bin:$PATH
}

use_toolchain() {
    use_from_conda_forge rust {rust,rust-src,"rust-std-$ARM","rust-std-$MACOS"}"=$RUST_VERSION"
    # conda-forge's Rust would look for a linker of conda-forge's.
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

# Sets `skips` to the test arguments for a list of "name: reason".
skip() {
    skips=()
    for entry in "$@"; do
        echo "skipped $entry"
        skips+=(--skip "${entry%%: *}")
    done
}

check_macos() {
    # Nothing is linked, so the dependencies' C parts need not be compiled.
    CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true \
        cargo check --locked --target $MACOS --lib --bins --tests
}

test_arm() {
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    use_from_conda_forge qemu "qemu-execve-aarch64=$QEMU_VERSION"
    # A server's core. The default has every extension, and is slower to emulate.
    local emulator="$cache/qemu/bin/qemu-execve-aarch64 -cpu neoverse-n1 -L /usr/aarch64-linux-gnu"
    # The kernel cannot start an Arm program by itself, so the tests start this script instead.
    local wrapper=$cache/arm/gridjudge
    mkdir -p "$cache/arm"
    printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$emulator" "$CARGO_TARGET_DIR/$ARM/debug/gridjudge" >"$wrapper"
    chmod +x "$wrapper"
    skip "${SKIPPED_UNDER_QEMU[@]}"
    GRIDJUDGE_TEST_BINARY=$wrapper \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$emulator \
        cargo test --locked --no-fail-fast --target $ARM --tests -- "${skips[@]}" "$@"
}

test_windows() {
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    # Without the preloader, about one program in 4,000 fails to start, with error 1359: its heap
    # lands on an address that Wine needs.
    need wine wine wine64 wine64-preloader
    local tools=$cache/windows
    mkdir -p "$tools"
    x86_64-w64-mingw32-gcc -O1 -shared -o "$tools/bcryptprimitives.dll" scripts/wine/random.c
    x86_64-w64-mingw32-gcc -O1 -DSCRIPT="\"$PWD/scripts/wine/compiler.sh\"" -o "$tools/gcc.exe" scripts/wine/compiler.c
    export WINEPREFIX=$cache/wine WINEPATH=$tools WINEDEBUG=-all
    # With the debugger off, a program that crashes just ends.
    export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe="
    [ -d "$WINEPREFIX" ] || wine wineboot --init
    skip "${SKIPPED_UNDER_WINE[@]}"
    # conda-forge has no standard library for this target, so it is built from source.
    RUSTC_BOOTSTRAP=1 CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
        cargo test --locked --no-fail-fast -Zbuild-std --target $WINDOWS --tests \
        -- "${skips[@]}" "$@" </dev/null
}

platforms=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    case $1 in
    macos | arm | windows) platforms+=("$1") ;;
    *) fail "unknown platform $1; there are macos, arm and windows" 2 ;;
    esac
    shift
done
[ $# = 0 ] || shift
[ ${#platforms[@]} -gt 0 ] || platforms=(macos arm windows)

mkdir -p "$cache"
use_toolchain
for platform in "${platforms[@]}"; do
    echo "== $platform"
    case $platform in
    macos) check_macos ;;
    arm) test_arm "$@" ;;
    windows) test_windows "$@" ;;
    esac
done
echo "passed: ${platforms[*]}"
