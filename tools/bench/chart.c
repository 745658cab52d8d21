/* A panel for each workload, and in it a bar for each contender: the faster, the longer. */
#include "bench/display.h"

#include "system/text.h"

#include <math.h>

enum {
    WIDTH = 360,
    MARGIN = 14,
    SPAN = WIDTH - 2 * MARGIN,
    LINE = 17, /* from one line of text to the next */
    BAR = 9,
    ROW = 32,
    NAME_COLUMNS = 38,
    LINE_COLUMNS = 54
};

#define PALE "#57606a"

static const char *const paints[ROLE_LIMIT] = {
    [ROLE_START] = "fill=\"#f0b9b4\" stroke=\"#b5483f\"",
    [ROLE_STEP] = "fill=\"#b4d0f5\" stroke=\"#3b6fb0\"",
    [ROLE_YOURS] = "fill=\"#f7dc9c\" stroke=\"#a87b0f\"",
    [ROLE_SOLUTION] = "fill=\"#a6dcb0\" stroke=\"#3a8547\"",
    [ROLE_PEER] = "fill=\"#cdd2d8\" stroke=\"#768390\"",
};

struct drawing {
    struct list elements;
    int y; /* how far down it has come */
};

/* The text for XML, cut short if it has more than `columns` characters. */
static const char *escaped(const char *text, size_t columns)
{
    if (text_width(text) <= columns)
        return text_for_markup(text);
    size_t length = 0;
    while (text_width(text_copy(text, length + 1)) < columns)
        length++;
    return text_format("%s…", text_for_markup(text_copy(text, length)));
}

static void write_left(struct drawing *drawing, const char *style, const char *text, size_t columns)
{
    list_add(&drawing->elements, text_format("<text x=\"%d\" y=\"%d\"%s>%s</text>", MARGIN,
                                             drawing->y, style, escaped(text, columns)));
}

static void write_right(struct drawing *drawing, const char *text)
{
    list_add(&drawing->elements,
             text_format("<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>", WIDTH - MARGIN,
                         drawing->y, text));
}

static void write_small(struct drawing *drawing, const char *text)
{
    drawing->y += LINE - 2;
    write_left(drawing, " font-size=\"11\" fill=\"" PALE "\"", text, LINE_COLUMNS);
}

/* In runs a second, as are all the speeds here. 0 if the work has no limit. */
static double limit_speed(const struct race *race)
{
    return race->limit > 0 ? race->limit / (race->bytes + race->flops) : 0;
}

static double top_speed(const struct race *race)
{
    double top = limit_speed(race);
    LIST_EACH (const struct score, score, race->scores)
        if (score->sample_count > 0)
            top = fmax(top, 1 / score_summary(score).median);
    return top;
}

static void draw_score(struct drawing *drawing, const struct score *score, const struct race *race)
{
    drawing->y += LINE + 1;
    write_left(drawing, "", score->name, NAME_COLUMNS);
    if (score->sample_count == 0) {
        write_right(drawing, standing_text(score->standing));
        return;
    }
    const double seconds = score_summary(score).median, scale = SPAN / top_speed(race);
    write_right(drawing, seconds_text(seconds));
    list_add(&drawing->elements,
             text_format("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\" %s/>", MARGIN,
                         drawing->y + 5, fmax(0.5, scale / seconds), BAR, paints[score->role]));
    if (race->limit > 0)
        list_add(&drawing->elements,
                 text_format("<path d=\"M%.1f %d v%d\" stroke=\"#1f2328\" stroke-width=\"2\"/>",
                             MARGIN + scale * limit_speed(race), drawing->y + 3, BAR + 4));
    drawing->y += ROW - LINE - 1;
}

static void draw_race(struct drawing *drawing, const struct race *race)
{
    drawing->y += LINE + 7;
    write_left(drawing, " font-size=\"13\" font-weight=\"bold\"", race->name, NAME_COLUMNS);
    LIST_EACH (const struct score, score, race->scores)
        draw_score(drawing, score, race);
    if (race->limit > 0)
        write_small(drawing, text_format("The tick is the measured %s, %s.",
                                         race->flops > 0 ? "peak" : "copy rate",
                                         rate_text(race->limit, race)));
    if (race->counts_start_up)
        write_small(drawing, "Whole runs: start-up is counted.");
    else if (race->counts_transfers)
        write_small(drawing, "Transfers are counted.");
}

const char *chart_of(const struct results *results)
{
    struct drawing drawing = {0};
    LIST_EACH (const struct race, race, results->races)
        draw_race(&drawing, race);
    drawing.y += 8;
    write_small(&drawing, results->small ? "These sizes are too small to say anything of speed."
                                         : "Median times. A longer bar is faster.");
    write_small(&drawing, results->device);
    write_small(&drawing, results->driver);

    const int height = drawing.y + MARGIN;
    return text_format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"450\" "
        "role=\"img\" "
        "font-family=\"sans-serif\" font-size=\"12\" fill=\"#1f2328\">\n"
        "  <title>The steps of %s, timed on a %s</title>\n"
        "  <rect x=\"0.5\" y=\"0.5\" width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#f3f5f7\" "
        "stroke=\"#c5ccd3\"/>\n"
        "  %s\n</svg>\n",
        WIDTH, height, results->lesson, results->gpu ? "GPU" : "CPU", WIDTH - 1, height - 1,
        text_join(drawing.elements, "\n  "));
}
