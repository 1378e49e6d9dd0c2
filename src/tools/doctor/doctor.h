/* gyre doctor */
#pragma once

#include "runtime/runtime.h"

enum { DOCTOR_SAMPLE_US = 2500 };

/* Takes the doctor's own options from `*words`. False if there is nothing to run; `*code` is then the exit code. */
bool doctor_configure(char ***words, int *code);

/* Watches `rt` until the process ends, and then reports. */
bool doctor_start(runtime *rt);
