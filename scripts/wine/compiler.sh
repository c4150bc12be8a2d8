#!/usr/bin/env bash
# Runs the cross compiler for compiler.c. Like a compiler on Windows, it takes and prints Windows paths.
#
# Usage: compiler.sh FILE_FOR_OUTPUT FILE_FOR_ERRORS ARGUMENT...
set -u
drives=$WINEPREFIX/dosdevices

arguments=()
written=()
previous=
for argument in "$@"; do
    argument=$(sed -E "s#([A-Za-z]):\\\\#$drives/\\L\\1:/#; s#\\\\#/#g" <<<"$argument")
    arguments+=("$argument")
    [ "$previous" != -MF ] || written+=("$argument")
    previous=$argument
done
output=${arguments[0]}
errors=${arguments[1]}

x86_64-w64-mingw32-gcc "${arguments[@]:2}" >"$output" 2>"$errors"
status=$?
sed -E -i "s#$drives/(.):#\\U\\1:#g; :more; s#([A-Z]:[^ /]*)/#\\1\\\\#; t more" \
    "$output" "$errors" "${written[@]}" 2>/dev/null
exit $status
