#include "classroom/grades.h"

#include "classroom/feedback.h"
#include "system/pool.h"
#include "system/text.h"

#include <csv.h>
#include <string.h>

#define NO_SCORE "not graded"

char *text_for_cell(const char *text)
{
    const char first = text[strspn(text, " \t\r\n")];
    char *cell = text_format("%s%s", first && strchr("=+-@", first) ? "'" : "", text);
    if (!strpbrk(cell, ",;\"\t\r\n"))
        return cell;
    const size_t size = csv_write(NULL, 0, cell, strlen(cell));
    char *quoted = pool_allocate(size + 1);
    csv_write(quoted, size, cell, strlen(cell));
    return quoted;
}

void grades_write_table(FILE *stream, const struct assignment *assignment, struct roster roster)
{
    fputs("student", stream);
    LIST_EACH (const struct assigned_lesson, assigned, assignment->lessons)
        fprintf(stream, ",%s", text_for_cell(assigned->lesson->id));
    fputs(",total,max\n", stream);
    LIST_EACH (const struct student, student, roster.students) {
        fputs(text_for_cell(student->name), stream);
        LIST_EACH (const struct mark, mark, student->marks)
            fprintf(stream, ",%s",
                    mark->state == MARK_NOT_GRADED ? NO_SCORE : points_text(mark->score));
        double total = 0;
        const bool complete = marks_total(student->marks, &total);
        fprintf(stream, ",%s,%s\n", complete ? points_text(total) : NO_SCORE,
                points_text(assignment_points(assignment)));
    }
}

/* The attributes that count the tests of a list of students. */
static const char *junit_counts(struct list students)
{
    size_t tests = 0, failures = 0, errors = 0;
    LIST_EACH (const struct student, student, students) {
        LIST_EACH (const struct mark, mark, student->marks) {
            tests++;
            errors += mark->state == MARK_NOT_GRADED;
            failures += mark->state != MARK_NOT_GRADED && !mark->passed;
        }
    }
    return text_format("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", tests, failures, errors);
}

static void write_test_case(FILE *stream, const char *student, const struct mark *mark)
{
    const bool graded = mark->state != MARK_NOT_GRADED;
    const char *element = graded ? "failure" : "error";
    fprintf(stream, "    <testcase classname=\"%s\" name=\"%s\"", text_for_markup(student),
            text_for_markup(mark->assigned->lesson->id));
    if (mark->passed)
        fputs("/>\n", stream);
    else
        fprintf(stream, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n", element,
                text_for_markup(feedback_headline(mark)),
                text_for_markup(graded ? feedback_for_lesson(mark) : mark->text), element);
}

void grades_write_junit(FILE *stream, const struct assignment *assignment, struct roster roster)
{
    fprintf(stream, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"%s\" %s>\n",
            text_for_markup(assignment->title), junit_counts(roster.students));
    LIST_EACH (const struct student, student, roster.students) {
        const void *start = pool_mark();
        fprintf(stream, "  <testsuite name=\"%s\" %s>\n", text_for_markup(student->name),
                junit_counts(LIST(student)));
        LIST_EACH (const struct mark, mark, student->marks)
            write_test_case(stream, student->name, mark);
        fputs("  </testsuite>\n", stream);
        pool_rewind(start);
    }
    fputs("</testsuites>\n", stream);
}
