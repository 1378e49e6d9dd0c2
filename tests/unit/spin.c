#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "base/spin.h"

enum { WAITS = 10000 };

/* Looks every `step_ns` for answers that take `delay_ns`. Returns the time spent spinning. */
static uint64_t spend(spinner *s, uint64_t delay_ns, uint64_t step_ns) {
    uint64_t now = 1;
    for (int i = 0; i < WAITS; i++) {
        if (!spin_is_worthwhile(s)) continue;
        for (uint64_t start = now; spin_goes_on(s, now - start >= delay_ns, now);) now += step_ns;
    }
    return now - 1;
}

static void spins_while_answers_come_soon(void **state) {
    (void)state;
    assert_int_equal(spend(&(spinner){0}, 3000, 1000), WAITS * 3000);
}

static void all_but_stops_when_they_do_not_and_starts_again(void **state) {
    (void)state;
    spinner s = {0};
    assert_in_range(spend(&s, UINT32_MAX, 1000), SPIN_NS, WAITS / 200 * SPIN_NS);
    assert_in_range(spend(&s, 3000, 1000), (WAITS - SPIN_MOST_SKIPS) * 3000, WAITS * 3000);
}

static void gives_no_credit_for_an_answer_that_took_the_core(void **state) {
    (void)state;
    assert_in_range(spend(&(spinner){0}, 1, SPIN_GAP_NS), 1, WAITS / 200 * SPIN_GAP_NS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spins_while_answers_come_soon),
        cmocka_unit_test(all_but_stops_when_they_do_not_and_starts_again),
        cmocka_unit_test(gives_no_credit_for_an_answer_that_took_the_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
