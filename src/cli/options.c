#include "cli/options.h"

#include <limits.h>
#include <uv.h>

typedef struct {
    const char *name, *short_name;
    const char *value; /* what the help calls its value; NULL if it takes none */
    const char *help;  /* NULL keeps it out of the help */
} option;

static const option options[] = {
    {"--eval", "-e", "CODE", "run CODE"},
    {"--print", "-p", NULL, "run the CODE that follows, and print its value"},
    {"--require", "-r", "MODULE", "load MODULE first; may be repeated"},
    {"--import", NULL, "MODULE", "import MODULE first; may be repeated"},
    {"--input-type", NULL, "TYPE", "run CODE as commonjs, module, commonjs-typescript or module-typescript"},
    {"--enable-source-maps", NULL, NULL, "show the places that source maps give in stacks"},
    {"--no-strip-types", NULL, NULL, "do not run TypeScript files"},
    {"--no-experimental-strip-types"},
    {"--experimental-strip-types"},
    {"--experimental-require-module"},
    {"--experimental-detect-module"},
    {"--conditions", "-C", "NAME", "also match NAME in packages' \"exports\" and \"imports\""},
    {"--preserve-symlinks", NULL, NULL, "know a module by the path that was asked for, not its real one"},
    {"--unhandled-rejections", NULL, "MODE", "throw (the default), strict, warn, warn-with-error-code or none"},
    {"--no-warnings", NULL, NULL, "print no process warnings"},
    {"--trace-warnings", NULL, NULL, "print warnings with their stacks"},
    {"--disable-warning", NULL, "CODE", "do not print warnings of this code or type"},
    {"--no-deprecation", NULL, NULL, "emit no deprecation warnings"},
    {"--trace-deprecation", NULL, NULL, "print deprecation warnings with their stacks"},
    {"--throw-deprecation", NULL, NULL, "throw deprecation warnings"},
    {"--max-http-header-size", NULL, "BYTES", "the limit on an HTTP head; 16384 by default"},
    {"--insecure-http-parser", NULL, NULL, "accept some malformed HTTP"},
    {"--title", NULL, "TITLE", "set process.title"},
    {"--expose-gc", NULL, NULL, "define gc(), which runs the collector"},
    {"--expose-internals"},
    {"--version", "-v", NULL, "print gyre's version"},
    {"--help", "-h", NULL, "print this help"},
};

void options_print_help(FILE *out) {
    fputs("Usage: gyre [OPTIONS] FILE [ARGUMENTS]\n"
          "       gyre [OPTIONS] -e CODE [ARGUMENTS]\n"
          "       gyre [OPTIONS] [-] [ARGUMENTS] < FILE\n\n"
          "Runs a Node.js program.\n\nOptions:\n",
          out);
    for (const option *o = options; o < options + COUNT_OF(options); o++) {
        char usage[64];
        snprintf(usage, sizeof usage, "%s %s", o->name, o->value ? o->value : "");
        if (o->help)
            fprintf(out, "  %2s%c %-28s %s\n", o->short_name ? o->short_name : "", o->short_name ? ',' : ' ', usage, o->help);
    }
    fputs("\nEnvironment:\n"
          "  UV_THREADPOOL_SIZE   threads in each lane of the pool (default 4)\n"
          "  NODE_PATH            more folders to look for packages in\n",
          out);
}

/* As in Node, an underscore may stand for a hyphen. */
static bool spells(bytes word, const char *name) {
    if (!name || word.length != strlen(name)) return false;
    for (size_t i = 0; i < word.length; i++)
        if ((word.data[i] == '_' ? '-' : word.data[i]) != name[i]) return false;
    return true;
}

static const option *find_option(bytes word) {
    for (const option *o = options; o < options + COUNT_OF(options); o++)
        if (spells(word, o->name) || spells(word, o->short_name)) return o;
    return NULL;
}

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
static command parse_option(char ***next, buf *json) {
    const char *word = *(*next)++;
    if (strcmp(word, "-pe") == 0) word = "-p";
    const char *equals = word[1] == '-' ? strchr(word, '=') : NULL;
    const option *o = find_option(bytes_at(word, equals ? (size_t)(equals - word) : strlen(word)));
    if (!o) {
        fprintf(stderr, "gyre: bad option: %s\n", word);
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
    if (strcmp(o->name, "--print") == 0 && **next && !is_option(**next)) append_option(json, "--eval", *(*next)++);
    return COMMAND_RUN;
}

command options_parse(int argc, char **argv, buf *settings) {
    buf_append_text(settings, "{\"options\":[");
    char **next = argv + 1;
    while (is_option(*next)) {
        command result = parse_option(&next, settings);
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
