/* --cpu-prof */
#pragma once

#include "runtime/runtime.h"

enum { CPU_PROFILE_SAMPLE_US = 1000 };

/* Profiles `rt` until the process ends. `folder` and `name` may be NULL. False after saying why it cannot. */
bool cpu_profile_start(runtime *rt, const char *folder, const char *name);
