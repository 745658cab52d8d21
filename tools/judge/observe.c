#include "judge/observe.h"

#include "judge/kernel_lines.h"
#include "judge/machines.h"
#include "judge/merge.h"
#include "judge/troubles.h"
#include "layer/record.h"
#include "system/files.h"
#include "system/foreground.h"
#include "system/status.h"
#include "system/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

struct visit {
    struct list arguments, kernel_files;
    unsigned simulator_seconds;
    const char *replay; /* set if there are several runs */
    bool unattended;
    struct observation observation;
};

/* One run, and what the layer saw of it. */
struct sighting {
    struct outcome outcome;
    struct layer_log log;
};

bool observe_knows_machine(const char *name)
{
    const struct machine *machine = machine_named(name);
    return text_equals(name, "all") || (machine && machine->trouble < TROUBLE_NO_KERNEL_FILE &&
                                        !text_ends_with(name, "-simulator"));
}

static struct list environment_for(const struct visit *visit, const struct machine *machine,
                                   const char *folder, const char *failing_site)
{
    const char *sanitizer = getenv("ASAN_OPTIONS");
    struct list environment =
        LIST(SETTING_LESSON, SETTING_DROP,
             visit->unattended ? SETTING_UNATTENDED "=1" : SETTING_UNATTENDED,
             failing_site ? text_format(SETTING_FAIL "=%s", failing_site) : SETTING_FAIL,
             /* AddressSanitizer objects to any other preloaded library. */
             text_format("ASAN_OPTIONS=verify_asan_link_order=0:%s", sanitizer ? sanitizer : ""));
    list_extend(&environment, machine_environment(machine, folder, true));
    return environment;
}

static struct sighting run_once(struct visit *visit, const struct machine *machine,
                                struct attendance attendance, const char *failing_site)
{
    const char *folder = folder_make_scratch();
    const struct command command = {
        .arguments = visit->arguments,
        .environment = environment_for(visit, machine, folder, failing_site),
        .seconds = machine->driver == DRIVER_OCLGRIND ? visit->simulator_seconds : 0};
    attendance.replay = visit->replay;
    const struct outcome outcome = foreground_run(&command, attendance);
    if (outcome.ending == ENDING_NOT_STARTED)
        stop(STATUS_BAD_INPUT, "cannot run %s: %s", text_printable(visit->arguments.items[0]),
             strerror(outcome.code));
    if (!attendance.hidden)
        fputs(outcome.errors, stderr);

    const struct sighting sighting = {outcome, layer_log_read(folder, visit->kernel_files)};
    struct observation *observation = &visit->observation;
    observation->outcome = outcome;
    observation->saw_calls |= layer_log_count(&sighting.log, REACHED_CALL) > 0;
    if (!layer_log_count(&sighting.log, REACHED_LOADED) && machine->trouble != TROUBLE_OLD_LOADER)
        observation->not_watched =
            "the layer was not loaded into it. Is it static, set-user-ID or 32-bit?";
    if (layer_log_count(&sighting.log, REACHED_BYPASSED))
        observation->not_watched = "it reaches a driver by a way of its own, such as a private "
                                   "loader that knows no layers.";
    return sighting;
}

static void add(struct visit *visit, const struct machine *machine, struct finding *finding)
{
    if (finding) {
        finding->machine = machine->name;
        list_add(&visit->observation.findings, finding);
    }
}

static void add_all_seen(struct visit *visit, const struct machine *machine,
                         struct sighting sighting)
{
    const size_t folded = layer_log_count(&sighting.log, REACHED_FOLDED);
    visit->observation.folded =
        folded > visit->observation.folded ? folded : visit->observation.folded;
    LIST_EACH (struct finding, finding, sighting.log.findings) {
        if (finding->kind == NO_DRIVER && machine->driver != DRIVER_REAL)
            machine_has_no_driver(machine);
        add(visit, machine, finding);
    }
    const struct outcome outcome = sighting.outcome;
    const bool crashed =
        outcome.ending == ENDING_SIGNALLED && layer_log_count(&sighting.log, REACHED_CALL) &&
        (outcome.code == SIGSEGV || outcome.code == SIGBUS || outcome.code == SIGABRT ||
         outcome.code == SIGILL || outcome.code == SIGFPE);
    if (crashed)
        add(visit, machine, judge_ending(outcome));
    if (outcome.ending == ENDING_TIMED_OUT)
        add(visit, machine,
            finding_new(
                SIMULATOR_CANNOT,
                text_format(
                    "The program is too big for the simulator: it was stopped after %d seconds.\n"
                    "Kernels that had not run by then are not checked.",
                    outcome.code),
                "give it a smaller input, or more time with --time-limit."));
}

static void fail_each_call(struct visit *visit, const struct machine *machine)
{
    const struct sighting baseline =
        run_once(visit, machine, (struct attendance){.hidden = true}, "0");
    const size_t sites = outcome_succeeded(baseline.outcome) ? baseline.log.call_sites.count : 0;
    visit->observation.complete = outcome_succeeded(baseline.outcome);
    for (size_t site = 1; site <= sites && !foreground_was_interrupted(); site++) {
        const struct sighting sighting =
            run_once(visit, machine, (struct attendance){.hidden = true, .keeps_errors = true},
                     text_format("%zu", site));
        if (!foreground_was_interrupted())
            add(visit, machine, judge_sabotage(&sighting.log, sighting.outcome, false));
    }
}

/* The simulator survives a barrier that only some work-items reach. A real device may not. */
static bool would_hang(struct list findings)
{
    LIST_EACH (const struct finding, finding, findings)
        if (finding->kind == BARRIER_DIVERGENT)
            return true;
    return false;
}

static void visit_machine(struct visit *visit, const char *name, bool hidden)
{
    const struct machine *machine = machine_named(name);
    if (machine->trouble == TROUBLE_FAILING_CALLS)
        fail_each_call(visit, machine);
    visit->observation.would_hang = would_hang(visit->observation.findings);
    if (foreground_was_interrupted() || visit->observation.would_hang)
        return;
    const bool by_conduct =
        machine->driver == DRIVER_NONE || machine->trouble == TROUBLE_OLD_LOADER;
    const struct sighting sighting =
        run_once(visit, machine, (struct attendance){hidden, by_conduct, NULL}, NULL);
    if (!by_conduct)
        add_all_seen(visit, machine, sighting);
    else if (machine->trouble == TROUBLE_OLD_LOADER)
        add(visit, machine, judge_old_loader(sighting.outcome));
    else if (layer_log_count(&sighting.log, REACHED_CALL))
        add(visit, machine, judge_missing_driver(sighting.outcome, false));
}

/* What fails on the simulator alone, and not inside a kernel, is more likely its own fault. */
static void excuse_simulator(struct list findings)
{
    LIST_EACH (struct finding, finding, findings) {
        const enum kind kind = finding->kind;
        bool alone = text_equals(finding->machine, "simulator") && finding->severity == ERROR &&
                     (kind == BUILD_FAILED || kind == BUILD_OPTIONS_INVALID ||
                      kind == CALL_FAILED || kind == CRASH || kind == BUFFER_SIZE_INVALID ||
                      kind == IMAGE_FORMAT_INVALID || kind == IMAGE_SHAPE_INVALID);
        LIST_EACH (const struct finding, other, findings)
            alone = alone && !(other->kind == kind && !text_equals(other->machine, "simulator"));
        if (alone) {
            *finding = *finding_new(
                SIMULATOR_CANNOT,
                text_format("The simulator could not run the program.\n%s", finding->message), "");
            finding->machine = "simulator";
        }
    }
}

/* The list from item `first` on, and then its start. */
static struct list rotated(struct list list, size_t first)
{
    struct list result = {0};
    for (size_t i = 0; i < list.count; i++)
        list_add(&result, list.items[(first + i) % list.count]);
    return result;
}

static void conclude(struct observation *observation)
{
    observation->findings = findings_merge(observation->findings);
    bool unplaced = false;
    LIST_EACH (const struct finding, finding, observation->findings) {
        observation->complete &= finding->kind != SIMULATOR_CANNOT;
        unplaced |= finding->severity != NOTE && !finding->file &&
                    finding->kind != LOADER_TOO_OLD && finding->kind != FAILURE_IGNORED &&
                    finding->kind != KERNEL_ERROR && !is_symptom(finding);
    }
    observation->complete &= !foreground_was_interrupted() && !observation->would_hang;
    if (unplaced)
        list_add(&observation->findings,
                 finding_new(NO_LINE_NUMBERS, "The program has no line numbers to name.",
                             "compile it with -g, and do not strip it."));
}

struct observation observe(const char *machine, struct list arguments, unsigned simulator_seconds)
{
    const bool all = text_equals(machine, "all");
    struct visit visit = {.arguments = arguments,
                          .kernel_files = kernel_files_in("."),
                          .simulator_seconds = simulator_seconds,
                          .replay = all || text_equals(machine, "failing")
                                        ? path_join(folder_make_scratch(), "input")
                                        : NULL,
                          .unattended = !text_equals(machine, "here"),
                          .observation.complete = true};
    list_extend(&visit.kernel_files, kernel_files_in(path_folder(arguments.items[0])));
    if (all) {
        /* The real run comes last, so that the files which the program leaves are its own. Its
         * findings come first. */
        LIST_EACH (const char, name, LIST("simulator", "small-gpu", "cpu-only"))
            visit_machine(&visit, name, true);
        const size_t simulated = visit.observation.findings.count;
        visit_machine(&visit, "here", false);
        visit.observation.findings = rotated(visit.observation.findings, simulated);
        excuse_simulator(visit.observation.findings);
    } else {
        visit_machine(&visit, machine, false);
    }
    conclude(&visit.observation);
    return visit.observation;
}
