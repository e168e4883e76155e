/* Each test file defines one function that adds its tests to a Check test case. */
#ifndef QC_TESTS_SUITE_H
#define QC_TESTS_SUITE_H

#include <stdint.h>

#include <stdlib.h>
#include <string.h>

#include <check.h>

/* SplitMix64: FLINT's own random streams differ between its versions. */
static inline uint64_t random_word(uint64_t *state)
{
    uint64_t z = (*state += UINT64_C(0x9e3779b97f4a7c15));
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

static inline long random_between(uint64_t *state, long low, long high)
{
    return low + (long)(random_word(state) % (uint64_t)(high - low + 1));
}

#endif
