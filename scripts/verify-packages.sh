#!/usr/bin/env bash
# Exports every problem in both package formats, and some with --data or another rule, and has the
# judges' own tools check them. Any error or warning of theirs makes the exit status 1.
#
# Usage: scripts/verify-packages.sh GRIDJUDGE
#
# It needs `verifyproblem` and `bt` on PATH, and what they call. On Debian:
#   pipx install problemtools
#   pipx install bapctools
#   apt install g++ pypy3 tidy dvisvgm ghostscript latexmk lmodern texlive-latex-extra \
#     texlive-fonts-recommended texlive-plain-generic texlive-luatex
set -euo pipefail

if [[ $# -ne 1 ]]; then
    echo "usage: $0 GRIDJUDGE" >&2
    exit 2
fi
gridjudge=$1
for tool in "$gridjudge" verifyproblem bt; do
    if ! command -v "$tool" >/dev/null; then
        echo "$0: cannot find $tool" >&2
        exit 2
    fi
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# bt keeps its builds in the temporary folder, and never removes them.
export TMPDIR=$work
status=0

# Runs a command, and shows its output only if it fails.
step() {
    local label=$1
    shift
    if "$@" >"$work/log" 2>&1; then
        echo "ok      $label"
    else
        echo "FAILED  $label"
        cat "$work/log"
        status=1
    fi
}

# Checks both formats of one problem. Arguments after the second go to `export`.
verify() {
    local name=$1 problem=$2
    shift 2
    local kattis=$work/kattis/$name icpc=$work/icpc/$name
    "$gridjudge" export "$problem" "$kattis" --to kattis --quiet "$@" || exit 1
    "$gridjudge" export "$problem" "$icpc" --to icpc --quiet "$@" || exit 1
    step "$name: verifyproblem" verifyproblem --werror "$kattis"
    # bt needs no flag to fail on a warning.
    step "$name: bt validate" bt validate --no-bar --problem "$icpc"
    step "$name: bt run" bt run --no-bar --problem "$icpc"
}

for problem in puzzle spot orbs; do
    verify "$problem" "$problem"
done

# The tools would refuse both the first file's name and its copy, so `export` has to deal with them.
mkdir "$work/data"
"$gridjudge" gen spot --quiet >"$work/data/my case (1).in" || exit 1
cp "$work/data/my case (1).in" "$work/data/repeat.in"
verify owndata spot --data "$work/data"

# Under the other rule, the accepted solution must still agree with the answers.
verify otherrule spot --empty-board-seen

# The answer to these 400,000 short games is over the usual output limit.
mkdir "$work/long"
awk 'BEGIN { for (game = 0; game < 400000; game++) print "2\n1 1 +\n2 2 +\n2 2 -\n1 2 +"; print 0 }' \
    >"$work/long/games.in"
verify longanswer spot --data "$work/long"

exit "$status"
