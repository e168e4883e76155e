/* The input of one run of a target: some lines, and then the content of every file. */
#ifndef QC_FUZZ_INPUT_H
#define QC_FUZZ_INPUT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Each target defines this. */
void fuzz_run(void);

/* Takes the next line off the input; "" past its end. It lasts for the run. */
const char *fuzz_line(void);

/* NULL in place of an empty line. */
const char *fuzz_optional_line(void);

/* What is left of the input, up to its first zero byte. */
const char *fuzz_rest(void);

/* Stands for fopen in the readers, so that no target opens a real file. */
FILE *fuzz_open(const char *path, const char *mode);

/* Whether `text` may ask for long work that is within the limits: it has a whole number of more
   than `digits` digits that is not huge. */
bool fuzz_is_costly(const char *text, size_t digits);

/* Aborts, so that the fuzzer keeps the input. */
void fuzz_require(bool condition, const char *what);

#endif
