#include "judge/isolation.h"

#include "course/places.h"
#include "judge/bubblewrap.h"
#include "system/confinement.h"
#include "system/files.h"
#include "system/guest.h"
#include "system/pool.h"
#include "system/status.h"
#include "system/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_MEBIBYTES = 2048,
    /* Linux's own limit lies above the one that ends a run, which must be seen to be passed. */
    THREAD_CEILING = 2 * CONFINED_THREADS,
};

struct loan {
    const char *original, *copy;
};

static struct isolation terms;
static const char *yard, *inheritance;
static bool proven; /* the sandbox has been seen to start */

static struct cell {
    const char *folder, *lent, *cache;
    uid_t user;
    struct list loans, readable;
} cell;

static void try_sandbox(void)
{
    cell_open((struct list){0});
    const struct command trial = {.arguments = LIST("/bin/true"), .seconds = 60};
    const struct command command = room_confine(room_make(), trial);
    const struct outcome outcome = process_run(&command);
    cell_close();
    if (outcome_succeeded(outcome))
        return;
    const char *cause = outcome.ending == ENDING_NOT_STARTED && !*outcome.errors
                            ? strerror(outcome.code)
                            : text_printable(text_trim(outcome.errors));
    if (terms.weak)
        stop(STATUS_CANNOT_TELL, "cannot run students' programs in %s: %s", yard, cause);
    stop(STATUS_CANNOT_TELL,
         "nothing was graded, since bwrap (package bubblewrap, 0.8 or later) does not start: %s\n"
         "%s says how to allow it, and what --weak-isolation gives up to do without it.",
         cause, text_printable(path_for_user(place_in_course("book/grading.md"))));
}

void isolation_begin(struct isolation isolation)
{
    terms = isolation;
    if (!terms.memory_mebibytes)
        terms.memory_mebibytes = USUAL_MEBIBYTES;
    yard = guest_make_yard();
    terms.secrets = LIST(place_in_course(""), place_in_build(""), yard, "/usr/share/opencl-clinic",
                         "/usr/lib/opencl-clinic", "/usr/local/share/opencl-clinic",
                         "/usr/local/lib/opencl-clinic", path_folder(folder_make_scratch()));
    list_extend(&terms.secrets, isolation.secrets);
    try_sandbox();
    proven = true;
}

bool isolation_is_on(void)
{
    return yard;
}

const char *isolation_terms(void)
{
    return text_format("%s, %u MiB", terms.weak ? "weak" : "bubblewrap", terms.memory_mebibytes);
}

const char *isolation_make_shelf(void)
{
    return yard && !terms.weak ? guest_make_room(yard) : NULL;
}

void cell_inherit_cache(const char *folder)
{
    inheritance = folder;
}

const char *cell_hand_over(const char *folder)
{
    guest_hand_over(folder, cell.user);
    return folder;
}

void cell_open(struct list sources)
{
    if (!yard)
        return;
    cell = (struct cell){0};
    cell.folder = guest_make_cell(yard, &cell.user);
    cell.lent = path_join(cell.folder, "lent");
    guest_make_shelf(cell.lent);
    cell.cache = guest_make_room(cell.folder);
    if (inheritance && folder_exists(inheritance))
        file_move(inheritance, cell.cache);
    cell_hand_over(cell.cache);
    list_extend(&cell.readable, sources);
}

void cell_close(void)
{
    if (cell.folder)
        guest_remove(cell.folder);
    cell = (struct cell){0};
}

const char *cell_lend(const char *path)
{
    if (!cell.folder)
        return path;
    LIST_EACH (const struct loan, loan, cell.loans)
        if (text_equals(loan->original, path))
            return loan->copy;
    const char *shelf = path_join(cell.lent, text_format("%zu", cell.loans.count));
    struct loan *loan = NEW(struct loan);
    *loan = (struct loan){path, path_join(shelf, path_name(path))};
    guest_make_shelf(shelf);
    guest_copy_in(path, loan->copy);
    list_add(&cell.loans, loan);
    list_add(&cell.readable, loan->copy);
    return loan->copy;
}

const char *cell_cache(void)
{
    return cell.cache;
}

bool cell_may_read(const char *path)
{
    return !cell.folder || list_has_text(cell.readable, path);
}

static const char *kept_from(const char *room)
{
    return text_format("%s.kept", room);
}

char *room_make(void)
{
    return cell.folder ? guest_make_room(cell.folder) : folder_make_scratch();
}

const char *room_bring(const char *room, const char *path)
{
    if (!cell.folder)
        return path;
    const char *copy = path_join(room, text_format("brought-%zu", folder_list(room).count));
    guest_copy_in(path, copy);
    return copy;
}

struct command room_confine(const char *room, struct command command)
{
    if (!cell.folder)
        return command;
    struct confinement *confinement = NEW(struct confinement);
    *confinement = (struct confinement){.user = cell.user,
                                        .memory = (uint64_t)terms.memory_mebibytes << 20,
                                        .folders = LIST(room, cell.cache),
                                        .may_fail = !proven};
    const char *folder = command.folder ? command.folder : room;
    struct list arguments = {0};
    if (!terms.weak)
        arguments = bubblewrap_arguments(cell.lent, confinement->folders, folder, terms.secrets);
    /* Outside a namespace, the kernel would count all that the user is running. */
    const bool counted_alone = !terms.weak || cell.user;
    list_extend(&arguments, LIST(cell_lend(place_in_build("libexec/clinic-warden")),
                                 text_format("%d", counted_alone ? THREAD_CEILING : 0),
                                 "PATH=/usr/local/bin:/usr/bin:/bin", text_format("HOME=%s", room),
                                 text_format("TMPDIR=%s", room)));
    list_extend(&arguments, command.environment);
    list_add(&arguments, "--");
    list_extend(&arguments, command.arguments);

    if (command.record)
        folder_make(kept_from(room));
    guest_hand_over(room, cell.user);
    const char *path = getenv("PATH");
    return (struct command){.arguments = arguments,
                            .environment = LIST(path ? text_format("PATH=%s", path) : "PATH"),
                            .clean_environment = true,
                            .folder = folder,
                            .input = command.input,
                            .record = command.record ? kept_from(room) : NULL,
                            .seconds = command.seconds,
                            .confinement = confinement};
}

const char *room_vacate(const char *room)
{
    if (!cell.folder)
        return room;
    const char *kept = kept_from(room);
    folder_make(kept);
    guest_copy_out(room, kept);
    guest_remove(room);
    return kept;
}
