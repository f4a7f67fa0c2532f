#!/bin/sh
# Starts the program of this name. Its libraries would look for their data where they were built.
here=$(readlink -f "$0")
top=${here%/bin/*}
export FONTCONFIG_FILE="${FONTCONFIG_FILE:-$top/share/fonts/fonts.conf}"
export XKB_CONFIG_ROOT="${XKB_CONFIG_ROOT:-$top/share/xkb}"
export XLOCALEDIR="${XLOCALEDIR:-$top/share/locale}"
# A 3-D package that calls Throng may have set these for a Qt of its own.
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH
exec "$top/libexec/${here##*/}" "$@"
