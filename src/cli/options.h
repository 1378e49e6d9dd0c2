/* The command line. */
#pragma once

#include "cli/option-table.h"

typedef enum { COMMAND_RUN, COMMAND_HELP, COMMAND_VERSION, COMMAND_INVALID } command;

typedef struct {
    const option *option;
    const char *value; /* NULL if it takes none */
} given_option;

typedef struct {
    buf options;              /* of given_option, in order */
    buf exec_argv;            /* of char *: the words of those that children inherit */
    char **args;              /* the script and its arguments, ended by NULL */
    char **environment_words; /* values point into them */
    FILE *complaints;
} command_line;

/* `words` follow the program's name, and end with NULL. For COMMAND_INVALID, it has said why on standard error. */
command options_parse(char **words, command_line *line);

/* The same with another NODE_OPTIONS, which may be NULL. */
command options_parse_with(char **words, const char *environment, FILE *complaints, command_line *line);
void options_free(command_line *line);

/* The last of that long name, or NULL. */
const given_option *options_find(const command_line *line, const char *name);

/* Appends the JSON that runtime/settings.js describes. */
void options_write_settings(const command_line *line, const char *argv0, buf *json);
