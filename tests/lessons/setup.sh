# shellcheck shell=sh
# Read first by each test of a lesson. Takes BUILD and LESSON off the arguments, and moves to an
# empty folder that is removed afterwards.
set -eu

build=$1
lesson=$2
shift 2
export CLINIC_TIME_LIMIT=120 # so that no verdict depends on the load
export CLINIC_SERIAL=1       # CTest fills the processors

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
cd "$scratch"

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

solution() {
    "$build/solutions/$lesson" "$@"
}

print_device() {
    name=$("$build/tests/lessons/print-device")
    printf '%s\n' "$name" | tee "$build/tests/lessons/device-used"
}

# expect_output TEXT ARGUMENT...
expect_output() {
    expected=$1
    shift
    actual=$(solution "$@")
    [ "$actual" = "$expected" ] || fail "$lesson $* should print $expected but prints $actual."
}

# expect_failure STATUS TEXT ARGUMENT...: it exits so, after a message that contains the text.
expect_failure() {
    expected=$1
    text=$2
    shift 2
    actual=0
    solution "$@" >stdout 2>stderr || actual=$?
    [ "$actual" = "$expected" ] || fail "$lesson $* should exit with $expected, not $actual."
    grep -qF -- "$text" stderr || fail "$lesson $* should mention $text but says: $(cat stderr)"
}

# From here on, the loader finds no driver.
hide_drivers() {
    mkdir no-vendors
    export OCL_ICD_VENDORS="$scratch/no-vendors/"
    unset OCL_ICD_FILENAMES CLINIC_DEVICE
}
