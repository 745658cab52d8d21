#!/bin/sh
# clinic bench, on small sizes and on saved results. Nothing here asks how long anything took.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/../cli/harness.sh"

build=${clinic%/bin/clinic}
saved=$course/tests/bench/format-1.json

# edit_copy SED-SCRIPT: the learner's main.c is the starting point's, edited so.
edit_copy() {
    mkdir -p work/22-fast-copy
    sed "$1" "$course/lessons/22-fast-copy/main.c" >work/22-fast-copy/main.c
    cp "$course/kernels/22-fast-copy.cl" work/22-fast-copy/
}

test_slow_copy_is_timed_and_drawn() {
    exits 0 bench 22 --small --json --charts 'my charts'
    is_empty err
    json '.lessons | length == 1 and .[0].small and .[0].device != "" and .[0].driver != ""'
    json '.lessons[0].workloads | length == 2 and all(.limit > 0)'
    json '[.lessons[0].workloads[0].contenders[].role] | unique == ["peer", "solution", "start", "step", "yours"]'
    json '[.lessons[0].workloads[].contenders[] | select(.role != "peer")] |
        all(.status == "right" and .median > 0 and .ratios.start > 0 and .ratios.limit > 0)'

    mv out results.json
    exits 0 bench --load results.json --json --charts again
    same out results.json
    same again/22-fast-copy-?pu.svg 'my charts'/22-fast-copy-?pu.svg
    exits 0 list --json
    json 'all(.lessons[]; .done | not)'
}

test_wrong_copy_never_reaches_the_device() {
    edit_copy 's/per_item = 1;/per_item = 16;/'
    exits 1 bench 22 --small
    holds err "must be right before it is timed"
    is_empty out

    edit_copy 's/per_item = 1;/per_item = 1/'
    exits 1 bench 22 --small
    holds err "does not compile"
    is_empty out
}

test_crash_is_laid_to_the_copy() {
    edit_copy 's/const cl_ulong n = count;/& if (n > 100000) abort();/'
    exits 1 bench 22 --small
    holds err 'your copy crashed (Aborted) at "Copy 1 MiB: checking, your copy"'
    [ -z "$(ls "$TMPDIR")" ] || fail "scratch files were left: $(ls "$TMPDIR")"
}

test_copy_must_keep_its_functions() {
    edit_copy 's/^void enqueue_plan/static &/'
    ! "$build/bench/22-fast-copy" --small --yours work/22-fast-copy >out || fail "it should fail"
    holds out "your copy is wrong: the benchmark calls enqueue_plan() in main.c"
}

# The stand-in cuts the list as CUDA's loader does, and prints what a child would inherit.
test_children_keep_all_drivers() {
    cc -shared -fPIC -o cutter.so -x c - <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int clGetPlatformIDs(unsigned room, void *platforms, unsigned *count)
{
    static int calls;
    int (*real)(unsigned, void *, unsigned *) = dlsym(RTLD_NEXT, "clGetPlatformIDs");
    const int status = real(room, platforms, count);
    if (calls++ == 0)
        strtok(getenv("OCL_ICD_FILENAMES"), ":");
    return status;
}
int clReleaseContext(void *context)
{
    return printf("drivers: %s\n", getenv("OCL_ICD_FILENAMES")) < 0;
}
END
    drivers=${OCL_ICD_FILENAMES:-libpocl.so.2}:absent.so
    LD_PRELOAD=./cutter.so OCL_ICD_FILENAMES=$drivers "$build/bench/23-fast-sum" --check >out
    holds out "drivers: $drivers"
}

test_only_the_right_are_timed() {
    mkdir report
    ! OPENBLAS_CORETYPE=Prescott "$build/tests/bench/22-fast-copy" --small --report report ||
        fail "it should fail"
    exits 1 bench --load report/results.json --json
    json '.lessons[0].workloads[0].limit > 0'
    jq -r '.lessons[0].workloads[0].contenders[] |
        "\(.name), \(.status), \(.samples != null), (\(.note))"' out >standings
    cat >expected <<END
right, right, true, ()
idle, wrong, false, (byte 0 of its result is 0xFF, and should be 0x07)
right once, wrong, false, (byte 0 of its result is 0x0F, and should be 0x07)
declines, left-out, false, (it would take hours)
no library, missing, false, (install libabsent1)
no function, missing, false, (the version that is installed has no absent())
slow, right, true, (unset)
END
    same standings expected
    json '.lessons[0].workloads[0].contenders[-1].samples | length == 1'
}

test_progress_shows_on_a_terminal() {
    open_terminal
    terminal pipe-pane "cat >'$PWD/typescript'"
    press "\"\${CLINIC%/bin/clinic}/tests/bench/22-fast-copy\" --small" Enter
    eventually grep -qs 'Misfits: round 3 of 3, right' typescript
    shows 'spread: between'
    is_not_shown 'round 3' || fail "the progress should be gone"
}

test_saved_results_give_the_table() {
    exits 0 bench --load "$saved"
    holds out 'Device: A <made-up> card & co\x1b[2J (GPU)'
    holds out 'Copy 1 GB. Transfers and compilation are not counted.'
    holds out '                       median spread   n  x start    x [1]  limit'
    holds out '  the starting point  10.0 ms  20.0%   3     1.00    0.250  10.0%'
    holds out '  the solution        1.25 ms      -   1     8.00     2.00  80.0%'
    holds out 'copy bandwidth, 2000 GB/s.'
    holds out 'Absentee is missing: install libabsent1'

    mv out table
    iconv -t UTF-16 "$saved" >wide.json
    exits 0 bench --load wide.json
    same out table

    exits 0 bench --load "$saved" --json
    json '.lessons[0].workloads[0].contenders[1].ratios |
        .start == 8 and .peers == {Rival: 2} and (.limit * 1000 | round) == 800'
}

test_saved_results_give_the_chart() {
    exits 0 bench --load "$saved" --charts .
    chart=22-fast-copy-gpu.svg
    holds $chart 'viewBox="0 0 360 '
    holds $chart '>A &#60;made-up&#62; card &#38; co\x1b[2J<'
    # The limit lies at 332 units, and the solution reaches 80% of it.
    holds $chart 'width="265.6"'
    holds $chart '>missing<'
}

test_bad_input_is_refused() {
    refuses "06-primes has no benchmark. These have: 22-fast-copy" bench 6
    refuses "--load runs nothing" bench 22 --load "$saved"
    refuses "cannot read absent.json" bench --load absent.json
    : >file
    refuses "this is not JSON" bench --load file
    refuses "cannot put charts in file" bench 22 --solution --charts file
    CLINIC_DEVICE='no such device' refuses "CLINIC_DEVICE" bench 22 --solution --small
    absent work

    contender='.lessons[0].workloads[0].contenders[0]'
    while read -r key damage; do
        jq "$damage" "$saved" >damaged.json
        refuses "\`$key\` should be" bench --load damaged.json --charts charts
    done <<END
format .format = 2
lessons .lessons = []
lesson .lessons[0].lesson = "../22-fast-copy"
limit .lessons[0].workloads[0].bytes = 0
role $contender.role = "judge"
samples $contender.samples = []
samples $contender.samples = [0]
END
}

test_no_damage_to_a_saved_file_crashes() {
    jq -c '. as $whole | paths as $path | $whole | setpath($path; -1)' "$saved" >damaged
    while IFS= read -r text; do
        printf '%s\n' "$text" >damaged.json
        status=0
        "$clinic" bench --load damaged.json --charts . >out 2>err || status=$?
        [ $status = 2 ] || fail "exit $status on $text"
    done <damaged
}

"test_$2"
