#!/usr/bin/env bash
# run.sh THRONG [TEST]...: checks the exports in the programs that read them. It needs blender, npm and
# micromamba, and installs USD and the glTF validator in the user's cache folder.
set -euo pipefail

tools=${XDG_CACHE_HOME:-$HOME/.cache}/throng/export-tools

if [[ ! -x $tools/bin/usdchecker ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "USD comes from conda-forge. Install micromamba first: https://mamba.readthedocs.io" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$tools" --channel conda-forge openusd
fi
[[ -d $tools/node_modules/gltf-validator ]] || npm install --silent --prefix "$tools" gltf-validator

THRONG=$(realpath "$1") NODE_PATH=$tools/node_modules PYTHONDONTWRITEBYTECODE=1 \
    exec "$tools/bin/python" "$(dirname "${BASH_SOURCE[0]}")/readers.py" --verbose "${@:2}"
