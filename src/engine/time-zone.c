#include <time.h>
#include <unicode/ucal.h>

#include "engine/private.h"

void js_time_zone_changed(js_env *env) {
    (void)env;
    tzset();
}
