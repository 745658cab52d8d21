# shellcheck shell=sh
# What the scripts here share. Each is run as: SCRIPT PROGRAM FUNCTION [ARGUMENT...]

set -eu
program=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# prints "LINE LINE..." ARGUMENT...: the program succeeds, and prints these words, one a line.
prints() {
    expected=$1
    shift
    "$program" "$@" >stdout || fail "$*: exit status $?"
    found=$(paste -s -d ' ' stdout)
    [ "$found" = "$expected" ] || fail "$*: expected '$expected', but got '$found'"
}

# refuses WORDS ARGUMENT...: the program exits 2, with no output and WORDS in its message.
refuses() {
    words=$1
    shift
    status=0
    "$program" "$@" >stdout 2>stderr || status=$?
    [ "$status" -eq 2 ] || fail "$*: expected exit status 2, but got $status: $(cat stderr)"
    [ ! -s stdout ] || fail "$*: printed an answer as well as a refusal"
    case $(cat stderr) in
    *"$words"*) ;;
    *) fail "$*: expected '$words' in the message: $(cat stderr)" ;;
    esac
}

same_bytes() {
    [ "$(cksum <"$1")" = "$(cksum <"$2")" ] || fail "$1 and $2 differ"
}
