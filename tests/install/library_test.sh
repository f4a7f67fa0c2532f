#!/usr/bin/env bash
# Builds the example against the installed library, and the programs that pin its public names.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/install/scratch_install.sh
source "$here/scratch_install.sh"
install_and_enter "$1" library

example=prefix/share/throng/library-example
[[ $(<"$here/../../docs/library.md") == *"$(<$example/walk.cpp)"* ]] || fail "docs/library.md shows another example"

"${CMAKE:-cmake}" -S "$here/user" -B build -DCMAKE_PREFIX_PATH="$PWD/prefix" -DEXAMPLE="$PWD/$example"
"${CMAKE:-cmake}" --build build

build/example/walk >path.txt
[[ $(tail -n 1 path.txt) == "1 arrived" ]] || fail "Ada did not arrive"
awk '$3 > 4 && $3 < 6 { ++beside; if ($4 > -1.19) ++inside } END { exit !beside || inside }' path.txt ||
    fail "Ada did not take the short way round the pillar"
build/geometry_1_0
build/core_1_0
if ldd build/example/walk | grep Qt; then fail "the library needs Qt"; fi
