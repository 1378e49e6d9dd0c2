#include "cli/option-table.h"

#include <glib.h>

static const option options[] = {
    {"--eval", "-e", "CODE", "run CODE", true},
    {"--print", "-p", NULL, "run the CODE that follows, and print its value", true},
    {"--check", "-c", NULL, "check FILE's syntax without running it", true},
    {"--interactive", "-i", NULL, "start the REPL, even if standard input is no terminal", true, true},
    {"--watch", NULL, NULL, "run again whenever a file that the program loaded changes", true, true},
    {"--watch-path", NULL, "PATH", "watch this file or folder instead; may be repeated", true, true},
    {"--watch-preserve-output", NULL, NULL, "do not clear the terminal between runs", false, true},
    {"--watch-kill-signal", NULL, "SIGNAL", "what stops the last run; SIGTERM by default", false, true},
    {"--watch-child", NULL, "FD", NULL, true, true},
    {"--test", NULL, NULL, "run the node:test files or patterns that follow, or all that are found", true, true},
    {"--test-reporter", NULL, "NAME", "spec (the default), tap, dot, junit or a module; may be repeated", false, true},
    {"--test-reporter-destination", NULL, "FILE", "stdout, stderr or a file, for each reporter", false, true},
    {"--test-name-pattern", NULL, "REGEXP", "run only the tests whose names match"},
    {"--test-skip-pattern", NULL, "REGEXP", "leave out the tests whose names match"},
    {"--test-only", NULL, NULL, "run only the tests that are marked `only`"},
    {"--test-timeout", NULL, "MS", "fail a test that takes longer"},
    {"--test-concurrency", NULL, "N", "how many files run at once", false, true},
    {"--test-shard", NULL, "I/N", "run the Ith of N shares of the files", false, true},
    {"--test-force-exit", NULL, NULL, "exit when the tests end, whatever is still open"},
    {"--test-update-snapshots", NULL, NULL, "write snapshots instead of checking them"},
    {"--test-child", NULL, NULL, NULL, true, true},
    {"--env-file", NULL, "FILE", "set the variables of FILE that are not set already; may be repeated", true},
    {"--env-file-if-exists", NULL, "FILE", "the same, if FILE exists", true},
    {"--require", "-r", "MODULE", "load MODULE first; may be repeated"},
    {"--import", NULL, "MODULE", "import MODULE first; may be repeated"},
    {"--loader", NULL, "MODULE", "register MODULE's hooks first; may be repeated"},
    {"--experimental-loader", NULL, "MODULE"},
    {"--input-type", NULL, "TYPE", "run CODE as commonjs, module, commonjs-typescript or module-typescript"},
    {"--enable-source-maps", NULL, NULL, "show the places that source maps give in stacks"},
    {"--no-strip-types", NULL, NULL, "do not run TypeScript files"},
    {"--no-experimental-strip-types"},
    {"--experimental-import-meta-resolve", NULL, NULL, "let import.meta.resolve take the URL to start from"},
    {"--conditions", "-C", "NAME", "also match NAME in packages' \"exports\" and \"imports\""},
    {"--preserve-symlinks", NULL, NULL, "know a module by the path that was asked for, not its real one"},
    {"--preserve-symlinks-main", NULL, NULL, "the same for FILE"},
    {"--stack-trace-limit", NULL, "N", "set Error.stackTraceLimit"},
    {"--unhandled-rejections", NULL, "MODE", "throw (the default), strict, warn, warn-with-error-code or none"},
    {"--no-warnings", NULL, NULL, "print no process warnings"},
    {"--trace-warnings", NULL, NULL, "print warnings with their stacks"},
    {"--redirect-warnings", NULL, "FILE", "append warnings to FILE instead of printing them"},
    {"--disable-warning", NULL, "CODE", "do not print warnings of this code or type"},
    {"--no-deprecation", NULL, NULL, "emit no deprecation warnings"},
    {"--trace-deprecation", NULL, NULL, "print deprecation warnings with their stacks"},
    {"--throw-deprecation", NULL, NULL, "throw deprecation warnings"},
    {"--max-http-header-size", NULL, "BYTES", "the limit on an HTTP head; 16384 by default"},
    {"--insecure-http-parser", NULL, NULL, "accept some malformed HTTP"},
    {"--tls-min-v1.0", NULL, NULL, "set tls.DEFAULT_MIN_VERSION; also -v1.1, -v1.2 and -v1.3"},
    {"--tls-min-v1.1"},
    {"--tls-min-v1.2"},
    {"--tls-min-v1.3"},
    {"--tls-max-v1.2", NULL, NULL, "set tls.DEFAULT_MAX_VERSION; also -v1.3"},
    {"--tls-max-v1.3"},
    {"--tls-cipher-list", NULL, "LIST", "set tls.DEFAULT_CIPHERS"},
    {"--openssl-legacy-provider", NULL, NULL, "offer MD4, Blowfish and OpenSSL's other legacy algorithms"},
    {"--dns-result-order", NULL, "ORDER", "verbatim (the default), ipv4first or ipv6first"},
    {"--title", NULL, "TITLE", "set process.title"},
    {"--warn-blocked", NULL, "MS", "say where the loop is stuck, when a callback runs for longer than MS"},
    {"--metrics", NULL, "[HOST:]PORT", "serve the loop's figures to Prometheus; on loopback unless HOST is given", true, true},
    {"--cpu-prof", NULL, NULL, "write a .cpuprofile at exit"},
    {"--cpu-prof-name", NULL, "FILE", "its name"},
    {"--cpu-prof-dir", NULL, "FOLDER", "its folder"},
    {"--virtual-time", NULL, NULL, "jump the clock to the next timer instead of waiting for it", true, true},
    {"--replay", NULL, "SCHEDULE", "repeat an order that `gyre explore` found", true, true},
    {"--explore-from", NULL, "STATE", NULL, true, true},
    {"--expose-gc", NULL, NULL, "define gc(), which runs the collector"},
    {"--expose-internals"},
    {"--version", "-v", NULL, "print gyre's version", true},
    {"--help", "-h", NULL, "print this help", true},

    /* What these ask for is always so. */
    {"--experimental-abortcontroller"},
    {"--experimental-detect-module"},
    {"--experimental-fetch"},
    {"--experimental-global-webcrypto"},
    {"--experimental-json-modules"},
    {"--experimental-modules"},
    {"--experimental-require-module"},
    {"--experimental-repl-await"},
    {"--experimental-strip-types"},
    {"--experimental-websocket"},
    {"--experimental-top-level-await"},
    {"--experimental-wasm-modules"},
    {"--experimental-worker"},
    {"--no-experimental-webstorage"},
    {"--pending-deprecation"},
    {"--trace-uncaught"},
    {"--use-openssl-ca"},
    {"--use-system-ca"},

    /* These tune V8, and change nothing here. */
    {"--harmony"},
    {"--no-lazy"},
    {"--no-opt"},
    {"--optimize-for-size"},
    {"--max-old-space-size-percentage", NULL, "N"},
    {"--max-old-space-size", NULL, "MB"},
    {"--max-semi-space-size", NULL, "MB"},
    {"--stack-size", NULL, "KB"},
};

void options_print_help(FILE *out) {
    fputs("Usage: gyre [OPTIONS] FILE [ARGUMENTS]\n"
          "       gyre [OPTIONS] -e CODE [ARGUMENTS]\n"
          "       gyre [OPTIONS] [-] [ARGUMENTS] < FILE\n"
          "       gyre [OPTIONS]                            the REPL\n"
          "       gyre trace [--help] FILE [ARGUMENTS]      see FILE's event loop, step by step\n"
          "       gyre doctor [--help] FILE [ARGUMENTS]     find what blocks FILE's event loop\n"
          "       gyre explore [--help] FILE [ARGUMENTS]    run FILE in each order that could happen\n\n"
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
          "  NODE_OPTIONS         options that come before the command line's\n"
          "  NODE_EXTRA_CA_CERTS  a file of certificates to trust beside the system's\n"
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

const option *option_named(bytes word) {
    for (const option *o = options; o < options + COUNT_OF(options); o++)
        if (spells(word, o->name) || spells(word, o->short_name)) return o;
    return NULL;
}

const option *option_at(size_t index) {
    return index < COUNT_OF(options) ? &options[index] : NULL;
}

enum { LONGEST_WORD = 64, MOST_SLIPS = 3 };

/* The fewest characters to add, drop or replace. */
static size_t edit_distance(bytes word, const char *name) {
    size_t row[LONGEST_WORD + 1];
    for (size_t i = 0; i <= word.length; i++) row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= word.length; i++) {
            size_t replaced = diagonal + (word.data[i - 1] != (uint8_t)*name), added = MIN(row[i], row[i - 1]) + 1;
            diagonal = row[i];
            row[i] = MIN(replaced, added);
        }
    }
    return row[word.length];
}

const option *option_like(bytes word) {
    const option *best = NULL;
    size_t least = MIN(MOST_SLIPS, word.length / 3) + 1;
    for (const option *o = options; o < options + COUNT_OF(options) && word.length <= LONGEST_WORD; o++) {
        size_t distance = edit_distance(word, o->name);
        if (distance < least) least = distance, best = o;
    }
    return best;
}
