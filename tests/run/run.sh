#!/bin/sh
# Usage: run.sh CLINIC TEST BUILD LOADER
# The command itself: what it passes through, how it ends, and each machine.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/../cli/harness.sh"
build=$3 loader=$4
mistakes=$build/tests/mistakes

first_is() { json ".findings[0].id == \"$1\"" report; }

# Waits until a command succeeds.
eventually() {
    until "$@" 2>/dev/null; do sleep 0.05; done
}

test_passes_input_output_and_status() {
    printf 'one\0two\r\n' >input
    # shellcheck disable=SC2016 # for the inner shell
    exits 7 run -- sh -c 'cat; echo "$1" >&2; exit 7' sh '--machine $(x)' <input
    same input out
    # shellcheck disable=SC2016
    holds err '--machine $(x)'
    holds err "made no OpenCL call"
}

test_every_machine_gets_the_input() {
    seq 50000 >input
    # shellcheck disable=SC2002 # a pipe cannot be rewound, and a file can
    cat input | exits 0 run --machine all -- sh -c 'tee -a piped'
    same input out
    exits 0 run --machine all -- sh -c 'cat >>rewound' <input
    cat input input input input >four
    same four piped
    same four rewound
}

test_passes_signals() {
    "$clinic" run -- sh -c 'trap "exit 42" TERM; : >ready; while :; do sleep 0.05; done' &
    eventually test -e ready
    kill -TERM $!
    status=0
    wait $! || status=$?
    [ $status = 42 ] || fail "exit $status, not 42"
    exits 143 run -- sh -c 'kill -TERM $$'
    [ -z "$(ls "$TMPDIR")" ] || fail "a scratch folder was left"
}

test_findings_survive_a_kill() {
    # shellcheck disable=SC2016
    "$clinic" run --report report -- sh -c 'echo $$ >pid; exec "$0"' \
        "$mistakes/order-user-event-set-too-late" 2>err &
    eventually grep -rq user-event-never-set "$TMPDIR"
    kill -KILL "$(cat pid)"
    status=0
    wait $! || status=$?
    [ $status = 1 ] || fail "exit $status, not 1"
    first_is user-event-never-set
}

test_report_names_cause_line_and_lesson() {
    exits 1 run --machine all --report report -- "$mistakes/argument-double-for-float"
    line=$(grep -n 'sizeof gain' "$course/tests/mistakes/argument-double-for-float.c" | cut -d: -f1)
    json "[.findings[] | select(.severity != \"note\")] | length == 1 and .[0].line == $line and
        .[0].lesson == \"08-arguments\" and .[0].severity == \"error\"" report
    holds err "argument-double-for-float.c:$line: Argument 1 of \`amplify\` is \`float gain\`"
    holds err "only followed from that"
    holds err "book/findings/arguments.md#argument-size"
}

test_repeats_are_counted() {
    exits 1 run --report report -- "$mistakes/handle-buffer-overwritten"
    holds err "4 buffers"
    cat >twice.c <<'END'
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
int main(void)
{
    for (int i = 0; i < 1000; i++)
        clGetPlatformIDs(0, NULL, NULL);
}
END
    cc -g twice.c "$loader" -o twice
    exits 1 run --report report -- ./twice
    json '.findings | length == 1 and .[0].count == 1000 and .[0].file == "twice.c"' report
}

test_says_how_to_get_lines() {
    strip -o stripped "$mistakes/handle-released-twice"
    exits 1 run --report report -- ./stripped
    json '.findings[0].line == null and .findings[-1].id == "no-line-numbers"' report
    holds err "-g"
}

test_cannot_watch_a_static_program() {
    echo 'int main(void) { return 0; }' >static.c
    cc -static static.c -o static
    exits 3 run --report report -- ./static
    holds err "could not watch"
    json '.complete == false' report
}

test_refuses_bad_usage() {
    refuses "no machine" run --machine mainframe -- true
    refuses "cannot run ./missing" run -- ./missing
    refuses "time limit" run --time-limit 0 -- true
    refuses "cannot write the report" run --report no/such/folder -- touch ran
    absent ran
}

test_too_big_for_the_simulator() {
    exits 3 run --machine simulator --time-limit 1 -- "$build/solutions/06-primes" 1e8
    holds err "too big for the simulator"
}

# CUDA's loader ignores layers. So does this copy of the system's.
test_loader_without_layers() {
    mkdir loader
    LC_ALL=C sed s/OPENCL_LAYERS/OPENCL_LAYERZ/ "$loader" >loader/libOpenCL.so.1
    export LD_LIBRARY_PATH="$PWD/loader"
    exits 1 run --report report -- "$mistakes/handle-released-twice"
    first_is released-twice
    exits 0 run --machine small-gpu -- "$build/tests/correct/opened-loader"
    holds err "clinic: nothing found."
}

test_clinfo_is_unchanged() {
    clinfo --raw | grep -v -e MEM_SIZE -e '^$' >plain
    exits 0 run -- clinfo --raw
    grep -v -e MEM_SIZE -e '^$' out | same plain -
    for machine in small-gpu two-platforms two-devices; do
        exits 0 run --machine $machine -- clinfo
    done
}

test_machines_pose() {
    exits 0 run --machine small-gpu -- env POCL_MAX_PTHREAD_COUNT=5 clinfo --raw
    for fact in 'DEVICE_TYPE  *CL_DEVICE_TYPE_GPU' 'MAX_WORK_GROUP_SIZE  *256' \
        'LOCAL_MEM_SIZE  *32768' 'MAX_COMPUTE_UNITS  *2'; do
        grep -q "$fact\$" out || fail "no $fact in $(cat out)"
    done
    exits 0 run --machine two-platforms -- clinfo -l
    holds out "Platform #0: Empty Platform"
    [ "$(sed -n 's/.*Device #0: //p' out | wc -c)" = 301 ] || fail "the name's length: $(cat out)"
    exits 0 run --machine two-devices -- clinfo -l
    holds out "Device #1: Small Device"
}

test_machines_in_trouble() {
    exits 1 run --machine old-loader --report report -- "$build/lessons/02-queue" 3
    first_is loader-too-old
    exits 0 run --machine old-loader -- "$build/solutions/02-queue" 3
    exits 1 run --machine no-driver --report report -- "$build/lessons/01-platforms"
    first_is failure-ignored
    exits 1 run --machine no-driver --report report -- "$build/solutions/01-platforms"
    json '.findings == []' report
    exits 1 run --machine failing --report report -- "$build/lessons/03-copy"
    first_is status-ignored
    exits 0 run --machine failing -- "$build/solutions/03-copy"
    holds out "Hello, World!"
}

# The layer's memory follows the live objects, however many have come and gone.
test_memory_is_flat() {
    exits 0 run -- "$build/benchmarks/launches" 20000 1 events # fills the kernel cache
    exits 0 run -- "$build/benchmarks/launches" 20000 1 events
    few=$(cut -d' ' -f2 out)
    exits 0 run -- "$build/benchmarks/launches" 100000 1 events
    [ "$(cut -d' ' -f2 out)" -lt $((few + 8192)) ] || fail "it grew from $few KiB to $(cat out)"
}

"test_$2"
