/* Assertions and small language helpers. CHECK stays on in release builds: it is for our own bugs, never for bad input. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#define container_of(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

#define CHECK(condition) (LIKELY(condition) ? (void)0 : check_fail(__FILE__, __LINE__, #condition))
#define UNREACHABLE() check_fail(__FILE__, __LINE__, "unreachable")

_Noreturn void check_fail(const char *file, int line, const char *condition);
