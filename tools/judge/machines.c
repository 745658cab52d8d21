#include "judge/machines.h"

#include "course/places.h"
#include "judge/isolation.h"
#include "layer/record.h"
#include "system/files.h"
#include "system/foreground.h"
#include "system/status.h"
#include "system/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct machine machines[] = {
    {"here", "here", DRIVER_REAL, TROUBLE_NONE, "this machine"},
    {"cpu-only", "cpu-only", DRIVER_POCL, TROUBLE_NONE, "a machine with no GPU"},
    {"small-gpu", "small-gpu", DRIVER_POCL, TROUBLE_NONE, "a small GPU"},
    {"simulator", "simulator", DRIVER_OCLGRIND, TROUBLE_NONE, "the simulator"},
    {"strict-simulator", "simulator", DRIVER_OCLGRIND, TROUBLE_NONE, "the simulator"},
    {"counting-simulator", "gpu-simulator", DRIVER_OCLGRIND, TROUBLE_NONE, "a simulated GPU"},
    {"two-platforms", "two-platforms", DRIVER_POCL, TROUBLE_NONE, "a machine with two platforms"},
    {"two-devices", "two-devices", DRIVER_POCL, TROUBLE_NONE, "a machine with two devices"},
    {"failing", "small-gpu", DRIVER_POCL, TROUBLE_FAILING_CALLS, "a machine whose calls fail"},
    {"old-loader", "small-gpu", DRIVER_POCL, TROUBLE_OLD_LOADER, "a machine with an old loader"},
    {"no-driver", "cpu-only", DRIVER_NONE, TROUBLE_NONE, "a machine with no driver"},
    {"no-kernel-file", "small-gpu", DRIVER_POCL, TROUBLE_NO_KERNEL_FILE, "a small GPU"},
    {"bad-kernel-file", "small-gpu", DRIVER_POCL, TROUBLE_BAD_KERNEL_FILE, "a small GPU"},
};

const struct machine *machine_named(const char *name)
{
    for (size_t i = 0; i < LENGTH(machines); i++)
        if (text_equals(machines[i].name, name))
            return &machines[i];
    return NULL;
}

bool machine_counts_instructions(const struct machine *machine)
{
    return text_equals(machine->name, "counting-simulator");
}

void machine_has_no_driver(const struct machine *machine)
{
    stop(STATUS_CANNOT_TELL, "cannot simulate %s: %s does not start. `clinic doctor` may say why.",
         machine->description,
         machine->driver == DRIVER_OCLGRIND ? "Oclgrind (package oclgrind)"
                                            : "PoCL (package pocl-opencl-icd)");
}

static const char *pocl_library(void)
{
    const char *folders[] = {"/etc/OpenCL/vendors", getenv("OCL_ICD_VENDORS")};
    for (size_t i = 0; i < LENGTH(folders) && folders[i]; i++) {
        LIST_EACH (const char, name, folder_list(folders[i])) {
            const char *library = file_read(path_join(folders[i], name), 4096, NULL);
            if (text_ends_with(name, ".icd") && library && strstr(library, "libpocl"))
                return text_trim(library);
        }
    }
    return "libpocl.so.2";
}

static const char *oclgrind_library(void)
{
    static const char *const paths[] = {OCLGRIND_DRIVER, "/usr/lib/oclgrind/liboclgrind-rt-icd.so"};
    for (size_t i = 0; i < LENGTH(paths); i++)
        if (file_exists(paths[i]))
            return paths[i];
    stop(STATUS_CANNOT_TELL, "cannot check kernels: Oclgrind (package oclgrind) is not installed.");
}

/* A folder in which the loader finds this machine's driver and no other. */
static const char *vendors_folder(const struct machine *machine)
{
    const char *folder = folder_make_scratch();
    if (machine->driver != DRIVER_NONE) {
        const char *line = text_format("%s\n", machine->driver == DRIVER_POCL ? pocl_library()
                                                                              : oclgrind_library());
        file_write(path_join(folder, "only.icd"), line, strlen(line));
    }
    return path_join(cell_lend(folder), ""); /* CUDA's loader needs the slash */
}

/* PoCL has no device unless it can write its cache of compiled kernels. */
const char *kernel_cache(void)
{
    if (cell_cache())
        return cell_cache();
    static const char *const choices[][2] = {{"POCL_CACHE_DIR", ""},
                                             {"XDG_CACHE_HOME", "opencl-clinic"},
                                             {"HOME", ".cache/opencl-clinic"}};
    for (size_t i = 0; i < LENGTH(choices); i++) {
        const char *parent = getenv(choices[i][0]);
        const char *folder =
            parent && *parent ? path_absolute(path_join(parent, choices[i][1])) : NULL;
        if (folder && folder_try_to_make(folder) && folder_is_writable(folder))
            return folder;
    }
    static char shared[PATH_MAX]; /* or each run would compile the kernel anew */
    if (!folder_exists(shared))
        snprintf(shared, sizeof shared, "%s", folder_make_scratch());
    return shared;
}

static struct list driver_settings(const struct machine *machine, bool any_program)
{
    struct list settings = LIST(text_format("OCL_ICD_VENDORS=%s", vendors_folder(machine)),
                                "OCL_ICD_FILENAMES", "OCL_ICD_DEFAULT_PLATFORM", "CLINIC_DEVICE");
    if (machine->driver == DRIVER_OCLGRIND) {
        /* One thread, so that the same complaint always comes first. */
        list_extend(&settings, LIST("OCLGRIND_DATA_RACES=1", "OCLGRIND_NUM_THREADS=1",
                                    "OCLGRIND_MAX_ERRORS=48"));
        if (machine_counts_instructions(machine))
            list_extend(&settings, LIST("OCLGRIND_INST_COUNTS=1", "OCLGRIND_MAX_WGSIZE=256",
                                        "OCLGRIND_LOCAL_MEM_SIZE=32768"));
        /* For lessons in which no right program stores one value twice, as a sieve may. */
        if (text_equals(machine->name, "strict-simulator"))
            list_add(&settings, "OCLGRIND_UNIFORM_WRITES=1");
    } else if (machine->driver == DRIVER_POCL) {
        list_extend(
            &settings,
            LIST(text_format("POCL_CACHE_DIR=%s", kernel_cache()),
                 "POCL_WORK_GROUP_SPECIALIZATION=0", /* or each local size is compiled anew */
                 text_equals(machine->pose, "two-devices") ? "POCL_DEVICES=pthread pthread"
                                                           : "POCL_DEVICES=pthread",
                 text_equals(machine->pose, "small-gpu") ? "POCL_MAX_WORK_GROUP_SIZE=256"
                                                         : "POCL_MAX_WORK_GROUP_SIZE"));
        /* A lesson's inputs are small. Each thread would add 16 MiB for the leak checker to search,
         * and count against the sandbox's limit on threads. */
        if (!any_program)
            list_add(&settings, "POCL_MAX_PTHREAD_COUNT=1");
    }
    return settings;
}

/* NAME=first:<what the user has there> */
static const char *put_first(const char *name, const char *first)
{
    const char *rest = isolation_is_on() ? NULL : getenv(name);
    return rest && *rest ? text_format("%s=%s:%s", name, first, rest)
                         : text_format("%s=%s", name, first);
}

/* The system's loader, if it is one that ignores OPENCL_LAYERS, as CUDA's does. */
static const char *loader_without_layers(void)
{
    static const char variable[] = "OPENCL_LAYERS";
    const char *path = library_path("libOpenCL.so.1");
    size_t size = 0;
    const char *bytes = path ? file_read(path, (size_t)64 << 20, &size) : NULL;
    return bytes && !memmem(bytes, size, variable, sizeof variable) ? path : NULL;
}

/* A folder in which the loader's name leads to the layer first, and to the loader for the rest. */
static const char *detour_folder(const char *loader)
{
    const char *folder = folder_make_scratch(),
               *detour = place_in_build("lib/detour/libOpenCL.so.1");
    file_link(detour, path_join(folder, "libOpenCL.so.1"));
    file_link(detour, path_join(folder, "libOpenCL.so"));
    file_link(loader, path_join(folder, "libclinic-real-loader.so"));
    return folder;
}

static struct list layer_settings(const struct machine *machine, bool any_program)
{
    const char *layer = place_in_build("lib/libclinic-layer.so");
    if (!file_exists(layer))
        stop(STATUS_CANNOT_TELL, "%s is missing: build or install the course again.", layer);
    layer = cell_lend(layer);
    if (machine->trouble == TROUBLE_OLD_LOADER)
        return LIST(put_first("LD_LIBRARY_PATH", cell_lend(place_in_build("lib/old-loader"))),
                    SETTING_LOADER "=" LOADER);

    const char *loader = any_program ? loader_without_layers() : NULL;
    const char *folders = loader ? text_format("%s:%s", detour_folder(loader), path_folder(layer))
                                 : path_folder(layer);
    /* LD_PRELOAD splits its value at spaces, and LD_LIBRARY_PATH does not. */
    return LIST(put_first("LD_PRELOAD", strchr(layer, ' ') ? path_name(layer) : layer),
                put_first("LD_LIBRARY_PATH", folders), put_first("OPENCL_LAYERS", layer),
                loader ? text_format(SETTING_LOADER "=%s", loader) : SETTING_LOADER);
}

struct list machine_environment(const struct machine *machine, const char *log_folder,
                                bool any_program)
{
    struct list settings = layer_settings(machine, any_program);
    list_add(&settings, text_format(SETTING_LOG "=%s", log_folder));
    list_add(&settings, text_format(SETTING_MACHINE "=%s", machine->pose));
    if (machine->driver != DRIVER_REAL)
        list_extend(&settings, driver_settings(machine, any_program));
    return settings;
}
