#!/usr/bin/env bash
# Exports the built-in problems and the example problems in both package formats, and has `verify`
# and the judges' own tools check them. Any error or warning of theirs makes the exit status 1.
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
export TMPDIR=$work GRIDJUDGE_CACHE=$work/cache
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
    step "$name: verify, legacy" "$gridjudge" verify "$kattis"
    step "$name: verify, 2025-09" "$gridjudge" verify "$icpc"
    step "$name: verifyproblem" verifyproblem --werror "$kattis"
    # bt knows no scored problems, so it gets the same groups and submissions without the scores.
    sed -i.old '/^type: scoring$/d' "$icpc/problem.yaml"
    find "$icpc/data" -name test_group.yaml -exec sed -i.old '/^max_score:/d' {} +
    find "$icpc" -name '*.old' -delete
    # bt needs no flag to fail on a warning.
    step "$name: bt validate" bt validate --no-bar --problem "$icpc"
    step "$name: bt run" bt run --no-bar --problem "$icpc"
}

examples=$(dirname "$0")/../examples/problems

# An example problem, with its statement and its solutions. Arguments after the third go to `export`.
verify_example() {
    local name=$1 example=$examples/$2 format=$3
    shift 3
    verify "$name" "$format" --statement "$example/statement.tex" --solutions "$example/submissions" "$@"
}

verify_example plain stretch "$(head -n 1 "$examples/stretch/stretch.format")"
verify_example scored stretch "$examples/stretch/stretch.format"
verify_example checked split "$examples/split/split.format" --checker "$examples/split/checker.c"
verify_example interactive guess "$examples/guess/guess.format" --interactor "$examples/guess/interactor.c"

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
