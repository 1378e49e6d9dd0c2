#include "tools/flags.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

static const tool_flag *flag_for(const tool_flag *flags, const char *word) {
    size_t length = strcspn(word, "=");
    for (; flags->name; flags++)
        if (strlen(flags->name) == length && strncmp(flags->name, word, length) == 0) return flags;
    return NULL;
}

bool tool_take_flags(const char *tool, const tool_flag *flags, char ***words) {
    for (const tool_flag *flag; **words && (flag = flag_for(flags, **words));) {
        const char *equals = strchr(*(*words)++, '=');
        if (flag->given) {
            *flag->given = true;
            continue;
        }
        const char *value = equals ? equals + 1 : **words ? *(*words)++ : "";
        if (flag->text && *value) {
            *flag->text = value;
        } else if (flag->text) {
            fprintf(stderr, "gyre %s: %s needs a value\n", tool, flag->name);
            return false;
        } else if (!g_ascii_string_to_signed(value, 10, flag->least, flag->most, flag->number, NULL)) {
            fprintf(stderr, "gyre %s: %s needs a whole number from %" PRId64 " to %" PRId64 "\n", tool, flag->name, flag->least,
                    flag->most);
            return false;
        }
    }
    return true;
}
