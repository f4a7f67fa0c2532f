#!/usr/bin/env bash
# Uses the installed program, and holds its man page and its completion against its --help.
set -euo pipefail
# shellcheck source=tests/install/scratch_install.sh
source "$(dirname "${BASH_SOURCE[0]}")/scratch_install.sh"
install_and_enter "$1" program
PATH=$PWD/prefix/bin:$PATH
share=prefix/share

throng run $share/throng/examples/first-steps.throng --duration 1 -o file.csv
throng-headless run :/examples/first-steps.throng --duration 1 -o built-in.csv
cmp file.csv built-in.csv
throng import $share/doc/throng/docs/plans/foyer.svg --scale 1:100 -o foyer.throng
throng schema | cmp - $share/throng/throng-scene.schema.json
[[ -s $share/throng/blender/throng_takes.zip ]] || fail "the add-on is missing"
desktop-file-validate $share/applications/throng.desktop
for linked in ../LICENSE ../resources/examples/pub.throng images/editor.png; do
    [[ -s $share/doc/throng/docs/$linked ]] || fail "the manual's link to $linked is broken"
done

# What bash offers at the end of these words.
offers() (
    set +eu
    # shellcheck source=/dev/null
    source /usr/share/bash-completion/bash_completion && source $share/bash-completion/completions/throng
    COMP_WORDS=(throng "$@")
    COMP_CWORD=$#
    COMP_LINE=${COMP_WORDS[*]}
    COMP_POINT=${#COMP_LINE}
    _throng
    printf '%s\n' "${COMPREPLY[@]}" | sort -u | paste -sd ' '
)

[[ $(offers ru) == run ]] || fail "bash does not complete commands"
[[ $(offers run f) == foyer.throng ]] || fail "bash does not complete scenes alone"
[[ $(offers run -o fil) == file.csv ]] || fail "bash does not complete files"
[[ $(offers run --up '') == "y z" ]] || fail "bash does not complete choices"

if command -v fish >/dev/null; then
    offered=$(fish --no-config -c "source $share/fish/vendor_completions.d/throng-headless.fish
        complete -C 'throng run -o fil'; complete -C 'throng-headless run --up '" 2>&1 | cut -f1 | paste -sd ' ')
    [[ $offered == "file.csv y z" ]] || fail "fish offers $offered"
fi

for command in run check import sweep schema; do
    flags=$(throng $command --help | grep -oP '^ +(-\w, *)?\K--[a-z-]+' | sort -u | paste -sd ' ')
    [[ $(offers $command --) == "$flags" ]] || fail "bash does not offer $flags after $command"
    section=$(sed -n "/^\.SS throng $command/,/^\.S[SH] /p" $share/man/man1/throng.1)
    for flag in ${flags/--help/}; do
        [[ ${section//\\/} == *"$flag"* ]] || fail "the man page lacks $command $flag"
    done
done
