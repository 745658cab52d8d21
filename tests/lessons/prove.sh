#!/bin/sh
# prove.sh BUILD LESSON PROOF: asks for a verdict on one version of a lesson, and checks it.
#
#     solution      passes, with every fault repaired
#     broken        fails with the first declared finding, and with no fault repaired
#     only FAULT    the solution with only-FAULT.patch is caught by that fault, and by no other
#     wrong NAME    the solution with wrong-NAME.patch fails with a finding that the patch names
#     right NAME    the broken version with right-NAME.patch passes, with every fault repaired
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source-path=SCRIPTDIR source=setup.sh
. "$(dirname "$0")/setup.sh"

# check STATUS OPTION...: sets `first` to the first finding's id, `present` to the faults that are
# present, and `states` to those that any fault is in.
check() {
    expected=$1
    shift
    status=0
    CLINIC_WORK=$scratch/work "$build/bin/clinic" check "$lesson" "$@" \
        --seed "${CLINIC_TEST_SEED:-1}" --json >verdict.json || status=$?
    cat verdict.json
    [ "$status" = "$expected" ] || fail "The exit status should be $expected but is $status."
    jq -r ".passed == ($status == 0), .findings[0].id,"'
        ([.faults[] | select(.state == "present").name] | join(" ")),
        ([.faults[].state] | unique | join(" "))' verdict.json >facts
    { read -r agrees && read -r first && read -r present && read -r states; } <facts
    [ "$agrees" = true ] || fail "The verdict should agree with the exit status."
}

# expect_first_finding "ID...": any of them will do.
expect_first_finding() {
    case " $1 " in
    *" $first "*) ;;
    *) fail "The first finding should be one of: $1. It is $first." ;;
    esac
}

# The findings that lesson.ini declares for the faults whose names match $1, one fault a line.
declared_findings() {
    sed -n "/^\[fault $1\]/,/^findings/s/^findings *= *//p" "$root/lessons/$lesson/lesson.ini"
}

# patch_version NAME FILE...: puts in patched/ the broken version, the files over it, and the patch.
patch_version() {
    patch_file=$root/tests/lessons/$lesson/$1.patch
    [ -f "$patch_file" ] || fail "$patch_file is missing."
    shift
    mkdir patched
    for file in "$root/lessons/$lesson/main.c" "$root/kernels/$lesson.cl" "$@"; do
        [ ! -f "$file" ] || cp "$file" patched/
    done
    patch --directory=patched --strip=1 --forward --batch --fuzz=0 --input="$patch_file"
}

# Checks the solution as the patch named $1 leaves it.
check_patched() {
    patch_version "$1" "$root/solutions/$lesson"/*
    check 1 --from "$scratch/patched"
}

expect_pass() {
    check 0 "$@"
    [ "$states" = repaired ] || fail "Every fault should be repaired."
}

case $1 in
solution)
    unset CLINIC_SERIAL # as a learner's check is
    expect_pass --solution
    ;;
right)
    patch_version "right-$2"
    expect_pass --from "$scratch/patched"
    ;;
broken)
    check 1 --broken
    expect_first_finding "$(declared_findings '.*' | sed -n '1s/ .*//;1p')"
    case $states in *repaired*) fail "No fault should be repaired." ;; esac
    ;;
only)
    check_patched "only-$2"
    expect_first_finding "$(declared_findings "$2")"
    [ "$present" = "$2" ] || fail "Only $2 should be present."
    ;;
wrong)
    check_patched "wrong-$2"
    expect_first_finding "$(sed -n 's/^Finding: //p' "$patch_file")"
    ;;
*)
    fail "There is no proof called $1."
    ;;
esac
