/*
 * A high-dynamic-range histogram: each power of two is cut into equal steps, so every value is kept to the same relative
 * precision. Memory is taken only for the powers of two that have been seen.
 */
#pragma once

#include "base/check.h"

typedef struct {
    uint64_t *rows[64];
    unsigned unit_bits, step_bits; /* values are kept in units of 2^unit_bits; a row has 2^step_bits counts */
    uint64_t highest;
    uint64_t count, exceeds;
    uint64_t least, most; /* meaningful once count > 0 */
} histogram;

/* `figures` is how many decimal digits are significant, from 1 to 5. */
void histogram_init(histogram *h, uint64_t lowest, uint64_t highest, unsigned figures);

/* Forgets all values and frees their memory. */
void histogram_reset(histogram *h);

/* A value above `highest` only adds to `exceeds`. */
void histogram_record(histogram *h, uint64_t value, uint64_t times);
void histogram_add(histogram *h, const histogram *other);

/* A step stands for its lowest value in the least, its middle in the mean and deviation, and its highest in the rest. */
uint64_t histogram_least(const histogram *h);
uint64_t histogram_most(const histogram *h);
uint64_t histogram_percentile(const histogram *h, double percent);
double histogram_mean(const histogram *h);
double histogram_deviation(const histogram *h);
