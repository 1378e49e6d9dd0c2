/* The options of a subcommand, which come before gyre's own and the script. */
#pragma once

#include "base/check.h"

/* Each has one of `text`, `number` and `given`: where its value goes. */
typedef struct {
    const char *name;
    const char **text;
    int64_t *number, least, most;
    bool *given;
} tool_flag;

/* Steps `*words` past the flags of the table, which ends with {0}. False after saying what is wrong on standard error. */
bool tool_take_flags(const char *tool, const tool_flag *flags, char ***words);
