# shellcheck shell=bash
# What the tests of an installation share.

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# install_and_enter BUILD COMPONENT: goes to an empty folder, with the component in ./prefix.
# It is moved there after installing, so nothing may depend on where it was.
install_and_enter() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    "${CMAKE:-cmake}" --install "$1" --component "$2" --prefix "$scratch/first" >/dev/null
    cd "$scratch" || exit
    mv first prefix
}
