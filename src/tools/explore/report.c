#include "tools/explore/report.h"

enum { JSON_VERSION = 1, MOST_SHOWN_OUTCOMES = 20, MOST_SHOWN_LINES = 12, MOST_SHOWN_CHOICES = 4 };

static const outcome *outcome_at(const search *s, size_t index) {
    return &g_array_index(s->outcomes, outcome, index);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Long output is shown from just before the line where it leaves `other`. */
static void append_output(buf *text, bytes output, bytes other) {
    char *valid = g_utf8_make_valid(output.length ? (const char *)output.data : "", (gssize)output.length);
    char **lines = g_strsplit(valid, "\n", -1);
    size_t count = g_strv_length(lines), same = 0;
    if (count && !*lines[count - 1]) count--;
    for (size_t i = 0; i < output.length && i < other.length && output.data[i] == other.data[i]; i++)
        same += output.data[i] == '\n';
    size_t first = count > MOST_SHOWN_LINES && same > 2 ? MIN(same - 2, count - MOST_SHOWN_LINES) : 0,
           end = MIN(count, first + MOST_SHOWN_LINES);
    if (first) buf_printf(text, "  (%zu earlier line%s)\n", first, plural(first));
    for (size_t i = first; i < end; i++) buf_printf(text, "  | %s\n", lines[i]);
    if (end < count) buf_printf(text, "  (%zu more line%s)\n", count - end, plural(count - end));
    if (!count) buf_append_text(text, "  (no output)\n");
    g_strfreev(lines);
    g_free(valid);
}

/* The first outcome is the prompt order's. Another is told by where it departs from that; the first, by where the second does.
 */
static void append_reasons(buf *text, const trial *t, const trial *second) {
    size_t shown = 0;
    for (size_t at = 0; at < schedule_length(&t->taken); at++) {
        bool departs = schedule_at(&t->taken, at)->answer != 0;
        if (second) departs = !shown && at < schedule_length(&second->taken) && schedule_at(&second->taken, at)->answer != 0;
        if (departs && shown++ < MOST_SHOWN_CHOICES)
            buf_printf(text, "  %s %s\n", shown == 1 ? "When:" : " and:", t->meanings[at]);
    }
    if (shown > MOST_SHOWN_CHOICES) buf_printf(text, "   and: %zu more\n", shown - MOST_SHOWN_CHOICES);
}

static void append_outcome(buf *text, const search *s, size_t index) {
    const outcome *o = outcome_at(s, index);
    const trial *t = &o->first, *other = &outcome_at(s, index == 0 && s->outcomes->len > 1)->first;
    buf_printf(text, "\nOutcome %zu, in %zu run%s: ", index + 1, o->runs, plural(o->runs));
    if (t->timed_out) buf_printf(text, "stopped after %d s\n", s->timeout_ms / 1000);
    else buf_printf(text, "exit code %d\n", t->exit_code);
    append_output(text, buf_bytes(&t->output), t == other ? BYTES("") : buf_bytes(&other->output));
    append_reasons(text, t, index == 0 ? other : NULL);
    buf_append_text(text, "  Repeat: gyre --replay=");
    schedule_format(&t->taken, text);
    for (char **word = s->program; *word; word++) {
        char *quoted = g_shell_quote(*word);
        buf_printf(text, " %s",
                   **word && !(*word)[strspn(*word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./=")] ? *word : quoted);
        g_free(quoted);
    }
    buf_append_byte(text, '\n');
}

void report_as_text(const search *s, buf *text) {
    size_t count = s->outcomes->len;
    buf_printf(text, "%zu outcome%s in %zu run%s. ", count, plural(count), s->runs, plural(s->runs));
    if (s->exhaustive) buf_append_text(text, "The search was exhaustive.\n");
    else if (s->sampled_runs)
        buf_printf(text, "There were too many orders to try: %zu were sampled from seed %u.\n", s->sampled_runs, s->seed);
    else buf_append_text(text, "The search was not exhaustive: it met a limit that `gyre explore --help` states.\n");
    if (s->unrepeatable)
        buf_append_text(
            text, "The same order did not always meet the same choices, so something else varies between runs: files that\n"
                  "an earlier run left, a child process, a worker or the network. A schedule may not repeat.\n");
    for (size_t i = 0; i < MIN(count, MOST_SHOWN_OUTCOMES); i++) append_outcome(text, s, i);
    if (count > MOST_SHOWN_OUTCOMES)
        buf_printf(text, "\nThe other %zu are in the file that --json writes.\n", count - MOST_SHOWN_OUTCOMES);
}

void report_as_json(const search *s, buf *json) {
    buf_printf(json, "{\"version\":%d,\"exhaustive\":%s,\"runs\":%zu,\"seed\":%u,\"outcomes\":[", JSON_VERSION,
               s->exhaustive ? "true" : "false", s->runs, s->seed);
    for (size_t i = 0; i < s->outcomes->len; i++) {
        const outcome *o = outcome_at(s, i);
        char *output =
            g_utf8_make_valid(o->first.output.length ? (const char *)o->first.output.data : "", (gssize)o->first.output.length);
        buf_append_text(json, i ? ",\n{\"stdout\":" : "\n{\"stdout\":");
        buf_append_json(json, bytes_of_text(output));
        g_free(output);
        buf_printf(json, ",\"exitCode\":%d,\"timedOut\":%s,\"runs\":%zu,\"schedule\":\"", o->first.exit_code,
                   o->first.timed_out ? "true" : "false", o->runs);
        schedule_format(&o->first.taken, json);
        buf_append_text(json, "\"}");
    }
    buf_append_text(json, "\n]}\n");
}
