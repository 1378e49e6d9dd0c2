#include "cli/options.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <uv.h>

static void append_option(buf *json, const char *name, const char *value) {
    buf_printf(json, "%s[\"%s\",", json->data[json->length - 1] == '[' ? "" : ",", name);
    if (value) buf_append_json(json, bytes_of_text(value));
    buf_append_text(json, value ? "]" : "true]");
}

static void append_words(buf *json, const char *name, char **words, char **end) {
    buf_printf(json, ",\"%s\":[", name);
    for (char **word = words; word < end; word++) {
        if (word > words) buf_append_byte(json, ',');
        buf_append_json(json, bytes_of_text(*word));
    }
    buf_append_byte(json, ']');
}

static bool is_option(const char *word) {
    return word && word[0] == '-' && word[1] && strcmp(word, "--") != 0;
}

/* Reads the option at `*next` and its value, and steps past them. */
static command parse_option(char ***next, buf *json, bool from_environment) {
    const char *word = *(*next)++;
    if (strcmp(word, "-pe") == 0) word = "-p";
    const char *equals = word[1] == '-' ? strchr(word, '=') : NULL;
    bytes name = bytes_at(word, equals ? (size_t)(equals - word) : strlen(word));
    const option *o = option_named(name);
    if (!o) {
        fprintf(stderr, "gyre: bad option%s: %s\n", from_environment ? " in NODE_OPTIONS" : "", word);
        if ((o = option_like(name))) fprintf(stderr, "Did you mean %s?\n", o->name);
        return COMMAND_INVALID;
    }
    if (from_environment && o->command_line_only) {
        fprintf(stderr, "gyre: %s is not allowed in NODE_OPTIONS\n", word);
        return COMMAND_INVALID;
    }
    if (strcmp(o->name, "--help") == 0) return COMMAND_HELP;
    if (strcmp(o->name, "--version") == 0) return COMMAND_VERSION;

    const char *value = equals ? equals + 1 : o->value && **next && !is_option(**next) ? *(*next)++ : NULL;
    if (o->value && !value) {
        fprintf(stderr, "gyre: %s requires an argument\n", word);
        return COMMAND_INVALID;
    }
    append_option(json, o->name, value);
    if (strcmp(o->name, "--print") == 0 && **next && !is_option(**next) && strcmp(**next, "-") != 0) append_option(json, "--eval", *(*next)++);
    return COMMAND_RUN;
}

static bool parse_environment(buf *json) {
    const char *text = getenv("NODE_OPTIONS");
    if (!text || !text[strspn(text, " \t\n")]) return true;
    char **words;
    if (!g_shell_parse_argv(text, NULL, &words, NULL)) {
        fputs("gyre: NODE_OPTIONS has a quote that is not closed\n", stderr);
        return false;
    }
    bool valid = true;
    for (char **next = words; valid && is_option(*next);) valid = parse_option(&next, json, true) == COMMAND_RUN;
    g_strfreev(words);
    return valid;
}

command options_parse(int argc, char **argv, buf *settings) {
    buf_append_text(settings, "{\"options\":[");
    if (!parse_environment(settings)) return COMMAND_INVALID;
    char **next = argv + 1;
    while (is_option(*next)) {
        command result = parse_option(&next, settings, false);
        if (result != COMMAND_RUN) return result;
    }
    buf_append_byte(settings, ']');
    append_words(settings, "execArgv", argv + 1, next);
    append_words(settings, "args", next + (*next && strcmp(*next, "--") == 0), argv + argc);

    char program[PATH_MAX];
    size_t length = sizeof program;
    buf_append_text(settings, ",\"execPath\":");
    buf_append_json(settings, bytes_of_text(uv_exepath(program, &length) == 0 ? program : argv[0]));
    buf_append_text(settings, ",\"argv0\":");
    buf_append_json(settings, bytes_of_text(argv[0]));
    buf_append_byte(settings, '}');
    return COMMAND_RUN;
}
