#include "base/histogram.h"

#include <math.h>

#include "base/memory.h"

typedef struct {
    unsigned row;
    uint64_t column;
} place;

static unsigned bit_length(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

/* Rows 0 and 1 have steps of one unit. From there on, each row's are twice as wide. */
static unsigned width_bits(const histogram *h, unsigned row) {
    return h->unit_bits + (row ? row - 1 : 0);
}

static place place_of(const histogram *h, uint64_t value) {
    unsigned row = bit_length(value >> h->unit_bits >> h->step_bits);
    return (place){row, (value >> width_bits(h, row)) & ((UINT64_C(1) << h->step_bits) - 1)};
}

static uint64_t lowest_at(const histogram *h, place p) {
    return (p.column | (uint64_t)(p.row > 0) << h->step_bits) << width_bits(h, p.row);
}

static uint64_t highest_at(const histogram *h, place p) {
    return lowest_at(h, p) + (UINT64_C(1) << width_bits(h, p.row)) - 1;
}

static double middle_at(const histogram *h, place p) {
    return (double)(lowest_at(h, p) + (UINT64_C(1) << width_bits(h, p.row) >> 1));
}

/* Moves `p` on to the first step, from where it is, that holds values. Returns their count, or 0 at the end. */
static uint64_t seek(const histogram *h, place *p) {
    for (; p->row < COUNT_OF(h->rows); p->row++, p->column = 0)
        for (; h->rows[p->row] && p->column >> h->step_bits == 0; p->column++)
            if (h->rows[p->row][p->column]) return h->rows[p->row][p->column];
    return 0;
}

void histogram_init(histogram *h, uint64_t lowest, uint64_t highest, unsigned figures) {
    *h = (histogram){
        .unit_bits = bit_length(lowest) - 1, .step_bits = bit_length((uint64_t)pow(10, figures) - 1), .highest = highest};
}

void histogram_reset(histogram *h) {
    for (size_t row = 0; row < COUNT_OF(h->rows); row++) free(h->rows[row]);
    *h = (histogram){.unit_bits = h->unit_bits, .step_bits = h->step_bits, .highest = h->highest};
}

void histogram_record(histogram *h, uint64_t value, uint64_t times) {
    if (value > h->highest) {
        h->exceeds += times;
        return;
    }
    place p = place_of(h, value);
    if (!h->rows[p.row]) h->rows[p.row] = memory_zeroed(sizeof(uint64_t) << h->step_bits);
    h->rows[p.row][p.column] += times;
    if (!h->count || value < h->least) h->least = value;
    if (value > h->most) h->most = value;
    h->count += times;
}

void histogram_add(histogram *h, const histogram *other) {
    h->exceeds += other->exceeds;
    place p = {0};
    for (uint64_t times; (times = seek(other, &p)); p.column++) histogram_record(h, lowest_at(other, p), times);
}

uint64_t histogram_least(const histogram *h) {
    return h->count ? lowest_at(h, place_of(h, h->least)) : INT64_MAX;
}

uint64_t histogram_most(const histogram *h) {
    return h->count ? highest_at(h, place_of(h, h->most)) : 0;
}

uint64_t histogram_percentile(const histogram *h, double percent) {
    uint64_t wanted = (uint64_t)llround(percent / 100 * (double)h->count), seen = 0;
    place p = {0};
    for (uint64_t times; (times = seek(h, &p)); p.column++)
        if ((seen += times) >= wanted) return highest_at(h, p);
    return histogram_most(h);
}

/* The mean of (value - centre)^power. */
static double moment(const histogram *h, double centre, double power) {
    double sum = 0;
    place p = {0};
    for (uint64_t times; (times = seek(h, &p)); p.column++) sum += pow(middle_at(h, p) - centre, power) * (double)times;
    return h->count ? sum / (double)h->count : NAN;
}

double histogram_mean(const histogram *h) {
    return moment(h, 0, 1);
}

double histogram_deviation(const histogram *h) {
    return sqrt(moment(h, histogram_mean(h), 2));
}
