#include "base/check.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void check_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "gyre: internal error at %s:%d: %s\n", file, line, condition);
    abort();
}
