/* The command line. */
#pragma once

#include "cli/option-table.h"

typedef enum { COMMAND_RUN, COMMAND_HELP, COMMAND_VERSION, COMMAND_INVALID } command;

/* For COMMAND_RUN, appends the JSON that runtime/settings.js describes. For COMMAND_INVALID, has said why on standard error. */
command options_parse(int argc, char **argv, buf *settings);
