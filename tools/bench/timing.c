/* A sample is the wall-clock time of a batch: runs enqueued back to back, and one wait for them
 * all. Batches are about equally long, so the cost of that wait is the same small share for
 * everyone. */
#include "bench/harness.h"

#include "system/clock.h"
#include "system/files.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

struct pace {
    size_t rounds;
    double batch_seconds;
    double budget_seconds; /* for all the samples of one contender */
};

/* A CPU is shared with the rest of the system, and so needs more samples than a GPU. */
static struct pace pace_for(const struct workload *workload, enum role role)
{
    if (bench.mode == BENCH_SMALL)
        return (struct pace){3, 0.001, 1};
    const double budget = workload->counts_start_up ? 10 : role <= ROLE_STEP ? 1 : 4;
    return (struct pace){bench.gpu ? 15 : 21, 0.01, budget};
}

double time_runs(const struct runner *runner, size_t runs)
{
    const struct contender *contender = &runner->contender;
    if (runner->time_itself)
        return runner->time_itself(contender, runs);
    const double start = seconds_now();
    for (size_t run = 0; run < runs; run++)
        contender->run(contender);
    if (contender->uses_cuda)
        cuda_finish();
    else
        CL_CHECK(clFinish(bench.queue));
    return seconds_now() - start + 1e-9; /* never 0 */
}

static size_t running_threads(void)
{
    const void *mark = pool_mark();
    size_t running = 0;
    LIST_EACH (const char, thread, folder_list("/proc/self/task")) {
        char line[256];
        FILE *file = fopen(text_format("/proc/self/task/%s/stat", thread), "r");
        if (!file)
            continue;
        running += fgets(line, sizeof line, file) && strstr(line, ") R ");
        fclose(file);
    }
    pool_rewind(mark);
    return running;
}

/* The threads of OpenMP and OpenBLAS spin for a while after their work, in case more comes. Telling
 * them not to would slow them, so the next contender waits until they sleep. */
static void await_quiet(void)
{
    const double deadline = seconds_now() + 0.5;
    while (running_threads() > 1 && seconds_now() < deadline)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

/* Sizes the batches, and returns how many samples are still to be taken. */
static size_t warm_up(const struct workload *workload, struct runner *runner)
{
    const struct pace pace = pace_for(workload, runner->contender.role);
    struct score *score = runner->score;
    score->samples = pool_allocate(pace.rounds * sizeof(double));
    await_quiet();
    double seconds = runner->contender.slow ? runner->checked_seconds : time_runs(runner, 1);
    if (runner->contender.slow || seconds > pace.budget_seconds) {
        score->batch = 1;
        score->samples[score->sample_count++] = seconds;
        return 0;
    }
    score->batch = batch_size(seconds, pace.batch_seconds);
    if (score->batch > 1) {
        seconds = time_runs(runner, score->batch) / (double)score->batch;
        score->batch = batch_size(seconds, pace.batch_seconds);
    }
    return sample_count(seconds * (double)score->batch, pace.budget_seconds, pace.rounds);
}

static void take_sample(const struct runner *runner)
{
    struct score *score = runner->score;
    await_quiet();
    if (score->batch > 1) /* a GPU takes a moment to turn to another context */
        time_runs(runner, 1);
    score->samples[score->sample_count++] = time_runs(runner, score->batch) / (double)score->batch;
}

void time_in_turns(const struct workload *workload, struct list runners)
{
    size_t *wanted = pool_allocate(runners.count * sizeof *wanted);
    for (size_t i = 0; i < runners.count; i++) {
        struct runner *runner = runners.items[i];
        announce(workload->name, "warming up", &runner->contender);
        wanted[i] = warm_up(workload, runner);
    }

    const size_t rounds = pace_for(workload, ROLE_SOLUTION).rounds;
    for (size_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < runners.count; turn++) {
            /* Every other round runs backwards, so that nobody always follows the same one. */
            const size_t i = round % 2 ? runners.count - 1 - turn : turn;
            const struct runner *runner = runners.items[i];
            if (!has_turn(round, rounds, wanted[i]))
                continue;
            announce(workload->name, text_format("round %zu of %zu", round + 1, rounds),
                     &runner->contender);
            take_sample(runner);
        }
    }
}
