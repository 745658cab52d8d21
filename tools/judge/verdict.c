#include "judge/verdict.h"

#include "course/needs.h"
#include "course/places.h"
#include "judge/isolation.h"
#include "judge/lines.h"
#include "judge/merge.h"
#include "judge/plan.h"
#include "judge/warm_up.h"
#include "system/files.h"
#include "system/pool.h"
#include "system/status.h"
#include "system/text.h"

static const char *write_cases(const struct lesson *lesson, uint32_t seed)
{
    const char *program = place_in_build(path_join("cases", lesson->id)),
               *folder = folder_make_scratch();
    const struct outcome outcome = process_run(
        &(struct command){.arguments = LIST(program, "write", text_format("%u", seed), folder)});
    if (outcome.ending == ENDING_NOT_STARTED)
        stop(STATUS_CANNOT_TELL, "the cases of %s are not built.%s", lesson->id,
             lesson->needs_pictures ? " It needs libpng-dev and libjpeg-dev."
                                    : " Build or install the course again.");
    if (!outcome_succeeded(outcome))
        stop(STATUS_CANNOT_TELL, "cannot write the cases of %s: %s", lesson->id,
             text_printable(outcome.errors));
    return folder;
}

/* On PoCL a kernel's stray write can damage the whole process; the simulator sees the cause. */
static struct list simulator_first(struct list runs)
{
    struct list first = {0}, rest = {0};
    LIST_EACH (const struct run, run, runs)
        list_add(run->machine->driver == DRIVER_OCLGRIND ? &first : &rest, run);
    list_extend(&first, rest);
    return first;
}

/* A program that breaks down anyway shows nothing by doing so on a machine in trouble. */
static bool is_echo(const struct hearing *hearing, const struct finding *finding)
{
    if (finding->kind != FAILURE_IGNORED && finding->kind != KERNEL_FILE_UNCHECKED)
        return false;
    LIST_EACH (const struct run, run, hearing->runs)
        if (run->broke_down)
            return true;
    return false;
}

static struct list findings_of(const struct hearing *hearing, struct list runs)
{
    struct list findings = {0};
    list_extend(&findings, hearing->build.findings);
    LIST_EACH (const struct run, run, simulator_first(runs))
        LIST_EACH (const struct finding, finding, run->findings)
            if (!is_echo(hearing, finding))
                list_add(&findings, finding);
    return findings;
}

static bool has_finding(const struct run *run)
{
    return findings_fail(run->findings);
}

static bool has_sure_cause(const struct run *run)
{
    LIST_EACH (const struct finding, finding, run->findings)
        if (is_cause(finding) && finding->severity != GUESS)
            return true;
    return false;
}

static struct list witness_runs(struct hearing *hearing)
{
    struct list runs = {0};
    LIST_EACH (const struct fault, fault, hearing->lesson->faults)
        list_extend(
            &runs, LIST(plan_baseline(hearing, fault->witness), plan_run(hearing, fault->witness)));
    return runs;
}

static void hear_witnesses(struct hearing *hearing)
{
    plan_execute(hearing, witness_runs(hearing), NULL);
    LIST_EACH (const struct fault, fault, hearing->lesson->faults)
        plan_execute(hearing, plan_runs(hearing, fault->witness), has_finding);
}

static void hear_the_rest(struct hearing *hearing)
{
    struct list runs = {0};
    LIST_EACH (const struct trial, trial, hearing->lesson->trials)
        list_add(&runs, plan_run(hearing, *trial));
    runs = simulator_first(runs);
    if (hearing->lesson->work_case)
        list_add(&runs, plan_dropped_launches(hearing));
    plan_execute(hearing, runs, has_sure_cause);
    LIST_EACH (const struct trial, trial, hearing->lesson->trials)
        if (!findings_fail(findings_of(hearing, hearing->runs)))
            plan_execute(hearing, plan_runs(hearing, *trial), has_finding);
}

/* The finding that shows the fault, or NULL. */
static struct finding *sign_of(struct hearing *hearing, const struct fault *fault)
{
    LIST_EACH (struct finding, finding, findings_of(hearing, plan_runs(hearing, fault->witness)))
        if (list_has_text(fault->findings, catalog_entry(finding->kind)->id))
            return finding;
    return NULL;
}

static bool is_seen_repaired(struct hearing *hearing, const struct fault *fault)
{
    if (!hearing->build.program)
        return false;
    if (fault->repaired_when == MILESTONE_COMPILES) /* which an empty program does too */
        return plan_baseline(hearing, fault->witness)->made_calls;
    LIST_EACH (const struct run, run, plan_runs(hearing, fault->witness))
        if (!run->done)
            return false;
    return plan_baseline(hearing, fault->witness)->reached >= fault->repaired_when;
}

/* A program that avoids the faults by doing nothing has repaired none. */
static bool is_idle(const struct hearing *hearing)
{
    LIST_EACH (const struct finding, finding, findings_of(hearing, hearing->runs))
        if (finding->kind == NO_OPENCL_CALLS || finding->kind == NO_KERNEL_LAUNCHED ||
            finding->kind == HOST_DID_THE_WORK)
            return true;
    return false;
}

/* Whether the fault shows only as a leak, in a run with an error that is more urgent. */
static bool is_overshadowed(struct hearing *hearing, const struct fault *fault,
                            const struct finding *sign)
{
    if (!sign || is_cause(sign) || is_symptom(sign) || sign->severity == NOTE)
        return false;
    LIST_EACH (const struct finding, finding, plan_run(hearing, fault->witness)->findings)
        if (is_cause(finding) && finding->severity == ERROR)
            return true;
    return false;
}

/* Sets the faults' states, and returns the signs of those that are present. */
static struct list weigh_faults(struct hearing *hearing, struct verdict *verdict)
{
    const struct list faults = hearing->lesson->faults;
    const bool idle = is_idle(hearing);
    struct list signs = {0}, repaired = {0};
    for (size_t i = 0; i < faults.count; i++) {
        const struct fault *fault = faults.items[i];
        const bool hidden = fault->after && !list_has(repaired, fault->after);
        struct finding *sign = hidden ? NULL : sign_of(hearing, fault);
        verdict->faults[i] = FAULT_NOT_REACHED;
        if (is_overshadowed(hearing, fault, sign))
            continue;
        if (sign && (!idle || hearing->lesson->to_write)) {
            verdict->faults[i] = FAULT_PRESENT;
            /* The lesson is about this note; and a guess got here only because the run failed. */
            sign->severity = sign->severity == NOTE    ? WARNING
                             : sign->severity == GUESS ? ERROR
                                                       : sign->severity;
            list_add(&signs, sign);
        } else if (!hidden && !idle && is_seen_repaired(hearing, fault)) {
            verdict->faults[i] = FAULT_REPAIRED;
            list_add(&repaired, fault);
        }
    }
    verdict->repaired = repaired.count;
    return signs;
}

/* The signs come first, in the order of their faults. Files are named as the caller named them. */
static struct list order_findings(const struct hearing *hearing, struct list signs,
                                  struct sources sources)
{
    struct list ordered = {0};
    list_extend(&ordered, signs);
    LIST_EACH (struct finding, finding, findings_merge(findings_of(hearing, hearing->runs))) {
        bool told = false;
        LIST_EACH (const struct finding, sign, signs)
            told |= sign->kind == finding->kind && sign->line == finding->line;
        if (!told)
            list_add(&ordered, finding);
    }
    LIST_EACH (struct finding, finding, ordered) {
        if (text_equals(finding->file, hearing->sources.kernel))
            finding->file = sources.kernel;
        else if (!finding->file || text_equals(finding->file, hearing->sources.main))
            finding->file = is_symptom(finding) && !finding->file ? NULL : sources.main;
    }
    return ordered;
}

/* Hears the witnesses one fault at a time, and returns the sign of the first that is present. */
static const struct finding *hear_first_fault(struct hearing *hearing, struct verdict *verdict,
                                              struct sources sources)
{
    plan_execute(hearing, witness_runs(hearing), has_finding);
    for (size_t i = 0; i < hearing->lesson->faults.count; i++) {
        const struct trial witness =
            ((const struct fault *)hearing->lesson->faults.items[i])->witness;
        plan_execute(hearing, LIST(plan_baseline(hearing, witness), plan_run(hearing, witness)),
                     NULL);
        plan_execute(hearing, plan_runs(hearing, witness), has_finding);
        const struct list signs = weigh_faults(hearing, verdict);
        if (verdict->faults[i] == FAULT_PRESENT)
            LIST_EACH (const struct finding, first, order_findings(hearing, signs, sources))
                return first;
    }
    return NULL;
}

static struct list counted_work(const struct hearing *hearing)
{
    struct list lines = {0};
    LIST_EACH (const struct run, run, hearing->runs) {
        if (run->account.count > 0)
            list_add(&lines, text_format("Case %s on %s:", run->case_name, run->machine->name));
        LIST_EACH (const char, line, run->account)
            list_add(&lines, text_format("  %s", line));
    }
    return lines;
}

/* The lesson's first case for a simulator, on the one that counts. NULL if there is none. */
static struct run *counted_run(struct hearing *hearing)
{
    LIST_EACH (const struct trial, trial, hearing->lesson->trials) {
        const struct machine *machine = machine_named(trial->machine);
        if (machine && machine->driver == DRIVER_OCLGRIND)
            return plan_run(hearing, (struct trial){"counting-simulator", trial->case_name});
    }
    return NULL;
}

/* Whether no kernel writes anything, though no mistake keeps it from doing so. An empty kernel has
 * no race and no overrun, and has repaired neither. */
static bool computes_nothing(struct hearing *hearing)
{
    const struct run *run = hearing->lesson->work_case ? counted_run(hearing) : NULL;
    if (!run)
        return false;
    plan_execute(hearing, LIST(run), NULL);
    LIST_EACH (const struct finding, finding, run->findings)
        if (is_cause(finding) && finding->kind != OUTPUT_NEVER_WRITTEN &&
            finding->kind != NO_KERNEL_LAUNCHED)
            return false;
    return run->done && !run->broke_down && !run->stored;
}

static void withdraw_repairs(const struct lesson *lesson, struct verdict *verdict)
{
    for (size_t i = 0; i < lesson->faults.count; i++)
        if (verdict->faults[i] == FAULT_REPAIRED)
            verdict->faults[i] = FAULT_NOT_REACHED;
    verdict->repaired = 0;
}

/* Whether a driver that can build nothing would have led to this verdict. */
static bool could_be_drivers_fault(struct verdict verdict)
{
    LIST_EACH (const struct finding, finding, verdict.findings)
        if ((finding->kind == BUILD_FAILED || finding->kind == CRASH) && finding->line == 0)
            return true;
    return false;
}

struct verdict judge_lesson(const struct lesson *lesson, struct sources sources, uint32_t seed,
                            foreteller *foretell)
{
    const struct sources absolute = {path_absolute(sources.main),
                                     sources.kernel ? path_absolute(sources.kernel) : NULL};
    lesson_require_mpi(lesson);
    cell_open(sources_list(absolute));
    struct hearing hearing = {.lesson = lesson,
                              .sources = absolute,
                              .cases = write_cases(lesson, seed),
                              .build = compile_lesson(lesson, sources)};
    struct verdict verdict = {.faults =
                                  pool_allocate(lesson->faults.count * sizeof *verdict.faults)};
    const struct finding *first =
        hearing.build.program && foretell ? hear_first_fault(&hearing, &verdict, sources) : NULL;
    if (first)
        foretell(lesson, first);
    if (hearing.build.program)
        hear_witnesses(&hearing);
    struct list signs = weigh_faults(&hearing, &verdict);
    if (hearing.build.program && signs.count == 0 && !is_idle(&hearing)) {
        hear_the_rest(&hearing);
        signs = weigh_faults(&hearing, &verdict);
    }
    verdict.findings = order_findings(&hearing, signs, sources);
    verdict.counted_work = counted_work(&hearing);
    verdict.passed = !findings_fail(verdict.findings);
    if (!isolation_is_on() && could_be_drivers_fault(verdict))
        require_working_driver();
    hearing.decided = true;
    if (!verdict.passed && verdict.repaired > 0 && computes_nothing(&hearing))
        withdraw_repairs(lesson, &verdict);
    if (verdict.passed && verdict.repaired < lesson->faults.count)
        stop(STATUS_CANNOT_TELL,
             "nothing is wrong, yet a witness of %s does not show its fault repaired.", lesson->id);
    lines_forget();
    cell_close();
    return verdict;
}
