/* --warn-blocked */
#pragma once

#include "runtime/runtime.h"

/* Covers `rt` and the workers that start later. False after saying what is wrong with the threshold. */
bool warn_blocked_start(runtime *rt, const char *milliseconds);
