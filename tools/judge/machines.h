/* The machines that a program can be run on, and the environment that makes each. */
#ifndef JUDGE_MACHINES_H
#define JUDGE_MACHINES_H

#include "system/list.h"

struct machine {
    const char *name;
    const char *pose; /* what the layer plays */
    enum {
        DRIVER_REAL,
        DRIVER_POCL,
        DRIVER_OCLGRIND,
        DRIVER_NONE
    } driver;
    enum {
        TROUBLE_NONE,
        TROUBLE_FAILING_CALLS,
        TROUBLE_OLD_LOADER,
        TROUBLE_NO_KERNEL_FILE, /* this and all after it are for lessons only */
        TROUBLE_BAD_KERNEL_FILE
    } trouble;
    const char *description; /* follows "on" */
};

/* NULL if there is no such machine. */
const struct machine *machine_named(const char *name);

bool machine_counts_instructions(const struct machine *machine);

/* Settings for struct command, to go on top of the user's own or of none. The layer writes to
 * `log_folder`. With `any_program`, one that opens the loader at run time is caught too, and PoCL
 * may use every processor. Stops with STATUS_CANNOT_TELL if the machine lacks something. */
struct list machine_environment(const struct machine *machine, const char *log_folder,
                                bool any_program);

/* The folder in which PoCL keeps the kernels that it compiles for the simulated machines. */
const char *kernel_cache(void);

/* Stops because the machine's driver did not come up. */
_Noreturn void machine_has_no_driver(const struct machine *machine);

#endif
