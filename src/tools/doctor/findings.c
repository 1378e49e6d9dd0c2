/* Findings, and the verdict that a terminal gets. */
#include <stdio.h>

#include "runtime/sources.h"
#include "tools/doctor/examination.h"

enum { EXCERPT_MARGIN = 2, LONGEST_EXCERPT_LINE = 160 };

json_t *json_text(const char *text) {
    char *valid = g_utf8_make_valid(text, -1);
    json_t *string = json_string(valid);
    g_free(valid);
    return string;
}

static json_t *excerpt_of(runtime *rt, const site *place) {
    json_t *lines = json_array();
    source *script = sources_find(rt, place->url);
    for (uint32_t line = MAX(place->line, EXCERPT_MARGIN + 1) - EXCERPT_MARGIN; script && line <= place->line + EXCERPT_MARGIN;
         line++) {
        bytes text = source_line(script, line);
        if (line > script->line_count) break;
        text.length = MIN(text.length, LONGEST_EXCERPT_LINE);
        json_array_append_new(
            lines, json_pack("{si so}", "line", (int)line, "text", json_text(arena_copy_text(js_scratch(rt->env), text))));
    }
    return lines;
}

json_t *finding_add(const patient *p, json_t *findings, const char *kind, uint32_t site_number, double severity) {
    const site *place = sites_get(p->rt, site_number);
    json_t *finding = json_pack("{ss so so sf so}", "kind", kind, "file",
                                place ? json_text(site_path(place, js_scratch(p->rt->env))) : json_null(), "line",
                                place ? json_integer(place->line) : json_null(), "severity", severity, "excerpt",
                                place ? excerpt_of(p->rt, place) : json_array());
    json_array_append_new(findings, finding);
    return finding;
}

void finding_say(json_t *finding, const char *field, const char *format, ...) {
    buf text = {0};
    const char *so_far = json_string_value(json_object_get(finding, field));
    if (so_far) buf_printf(&text, "%s ", so_far);
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    json_object_set_new(finding, field, json_text(buf_text(&text)));
    buf_free(&text);
}

static double severity_at(const json_t *findings, size_t index) {
    return json_number_value(json_object_get(json_array_get(findings, index), "severity"));
}

void findings_sort(json_t *findings) {
    for (size_t i = 1; i < json_array_size(findings); i++) {
        size_t place = i;
        while (place && severity_at(findings, place - 1) < severity_at(findings, i)) place--;
        json_array_insert(findings, place, json_array_get(findings, i));
        json_array_remove(findings, i + 1);
    }
}

/* Source text must not steer the terminal. */
static void append_plainly(buf *text, const json_t *object, const char *field) {
    for (const char *at = json_string_value(json_object_get(object, field)); at && *at; at++)
        buf_append_byte(text, g_ascii_iscntrl(*at) && *at != '\t' ? '?' : (uint8_t)*at);
}

static void print_finding(const json_t *finding, size_t number, buf *text) {
    json_int_t guilty = json_integer_value(json_object_get(finding, "line"));
    buf_printf(text, "\n%zu. %s", number, json_string_value(json_object_get(finding, "kind")));
    if (guilty) {
        buf_append_text(text, " at ");
        append_plainly(text, finding, "file");
        buf_printf(text, ":%lld", guilty);
    }
    buf_append_text(text, "\n\n");
    const json_t *line;
    for (size_t i = 0; (line = json_array_get(json_object_get(finding, "excerpt"), i)); i++) {
        json_int_t at = json_integer_value(json_object_get(line, "line"));
        buf_printf(text, "   %c %4lld | ", at == guilty ? '>' : ' ', at);
        append_plainly(text, line, "text");
        buf_append_byte(text, '\n');
    }
    buf_append_text(text, "\n   ");
    append_plainly(text, finding, "summary");
    buf_append_text(text, "\n   Cure: ");
    append_plainly(text, finding, "cure");
    buf_append_byte(text, '\n');
}

void findings_print(const json_t *report, buf *text) {
    const json_t *findings = json_object_get(report, "findings");
    size_t count = json_array_size(findings);
    double seconds = json_number_value(json_object_get(report, "duration")) / 1000;
    if (count) buf_printf(text, "\ngyre doctor: %zu finding%s in %.1f s\n", count, count == 1 ? "" : "s", seconds);
    else buf_printf(text, "\ngyre doctor: healthy. Nothing blocked the loop, filled the pool or leaked in %.1f s.\n", seconds);
    for (size_t i = 0; i < count; i++) print_finding(json_array_get(findings, i), i + 1, text);
    const char *capacity = json_string_value(json_object_get(report, "capacity"));
    if (capacity) buf_printf(text, "\n%s\n", capacity);
}
