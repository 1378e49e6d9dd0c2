#include "cli/options.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <uv.h>

static void add_option(command_line *line, const option *o, const char *value) {
    buf_append(&line->options, bytes_at(&(given_option){o, value}, sizeof(given_option)));
}

static bool is_option(const char *word) {
    return word && word[0] == '-' && word[1] && strcmp(word, "--") != 0;
}

/* Reads the option at `*next` and its value, and steps past them. */
static command parse_option(char ***next, command_line *line, bool from_environment) {
    char **first = *next;
    const char *word = *(*next)++;
    if (strcmp(word, "-pe") == 0) word = "-p";
    const char *equals = word[1] == '-' ? strchr(word, '=') : NULL;
    bytes name = bytes_at(word, equals ? (size_t)(equals - word) : strlen(word));
    const option *o = option_named(name);
    if (!o) {
        fprintf(line->complaints, "gyre: bad option%s: %s\n", from_environment ? " in NODE_OPTIONS" : "", word);
        if ((o = option_like(name))) fprintf(line->complaints, "Did you mean %s?\n", o->name);
        return COMMAND_INVALID;
    }
    if (from_environment && o->command_line_only) {
        fprintf(line->complaints, "gyre: %s is not allowed in NODE_OPTIONS\n", word);
        return COMMAND_INVALID;
    }
    if (strcmp(o->name, "--help") == 0) return COMMAND_HELP;
    if (strcmp(o->name, "--version") == 0) return COMMAND_VERSION;

    const char *value = equals ? equals + 1 : o->value && **next && !is_option(**next) ? *(*next)++ : NULL;
    if (o->value && !value) {
        fprintf(line->complaints, "gyre: %s requires an argument\n", word);
        return COMMAND_INVALID;
    }
    add_option(line, o, value);
    if (strcmp(o->name, "--print") == 0 && **next && !is_option(**next) && strcmp(**next, "-") != 0)
        add_option(line, option_named(BYTES("--eval")), *(*next)++);
    if (!from_environment && !o->this_process_only)
        buf_append(&line->exec_argv, bytes_at(first, (size_t)(*next - first) * sizeof(char *)));
    return COMMAND_RUN;
}

static bool parse_environment(const char *text, command_line *line) {
    if (!text || !text[strspn(text, " \t\n")]) return true;
    if (!g_shell_parse_argv(text, NULL, &line->environment_words, NULL)) {
        fputs("gyre: NODE_OPTIONS has a quote that is not closed\n", line->complaints);
        return false;
    }
    bool valid = true;
    for (char **next = line->environment_words; valid && is_option(*next);)
        valid = parse_option(&next, line, true) == COMMAND_RUN;
    return valid;
}

command options_parse(char **words, command_line *line) {
    return options_parse_with(words, getenv("NODE_OPTIONS"), stderr, line);
}

void options_free(command_line *line) {
    buf_free(&line->options);
    buf_free(&line->exec_argv);
    g_strfreev(line->environment_words);
}

command options_parse_with(char **words, const char *environment, FILE *complaints, command_line *line) {
    line->complaints = complaints;
    if (!parse_environment(environment, line)) return COMMAND_INVALID;
    while (is_option(*words)) {
        command result = parse_option(&words, line, false);
        if (result != COMMAND_RUN) return result;
    }
    line->args = words + (*words && strcmp(*words, "--") == 0);
    return COMMAND_RUN;
}

const given_option *options_find(const command_line *line, const char *name) {
    const given_option *given = (const given_option *)line->options.data;
    for (size_t i = line->options.length / sizeof *given; i--;)
        if (strcmp(given[i].option->name, name) == 0) return &given[i];
    return NULL;
}

static void append_words(buf *json, const char *name, char **words, size_t count) {
    buf_printf(json, ",\"%s\":[", name);
    for (size_t i = 0; i < count; i++) {
        if (i) buf_append_byte(json, ',');
        buf_append_json(json, bytes_of_text(words[i]));
    }
    buf_append_byte(json, ']');
}

void options_write_settings(const command_line *line, const char *argv0, buf *json) {
    buf_append_text(json, "{\"options\":[");
    const given_option *given = (const given_option *)line->options.data;
    for (size_t i = 0; i < line->options.length / sizeof *given; i++) {
        buf_printf(json, "%s[\"%s\",", i ? "," : "", given[i].option->name);
        if (given[i].value) buf_append_json(json, bytes_of_text(given[i].value));
        buf_append_text(json, given[i].value ? "]" : "true]");
    }
    buf_append_byte(json, ']');
    append_words(json, "execArgv", (char **)line->exec_argv.data, line->exec_argv.length / sizeof(char *));
    append_words(json, "args", line->args, g_strv_length(line->args));

    char program[PATH_MAX];
    size_t length = sizeof program;
    buf_append_text(json, ",\"execPath\":");
    buf_append_json(json, bytes_of_text(uv_exepath(program, &length) == 0 ? program : argv0));
    buf_append_text(json, ",\"argv0\":");
    buf_append_json(json, bytes_of_text(argv0));
    buf_append_byte(json, '}');
}
