/* `gyre trace`: records a run (tape.h), works out its story (story.h), and writes that (writers.h). */
#pragma once

#include "runtime/runtime.h"

/* Steps `*words` past its own options, or replaces them for --serve. False if the process should end with `*code`. */
bool trace_configure(char ***words, int *code);
bool trace_start(runtime *rt);
