#pragma once

#include "cli/options.h"
#include "runtime/runtime.h"

/*
 * Runs the program that `words` name, after gyre's own options, and returns its exit code. A tool may pass `prepare`, which is
 * called when the runtime has been made and no script has run; if that returns false, the program does not start.
 */
int run_program(const char *argv0, char **words, bool (*prepare)(runtime *rt, const command_line *line));
