#include "run.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <gmp.h>

#define MAX_BYTES 2e9
#define MAX_WORK 3e11

/* Blocks are chained, so that a leak checker sees them in use. */
typedef union block {
    union block *previous;
    max_align_t alignment;
} block;

static block *last_block;
static double bytes_held, work_done;
static FILE *said;
static char *said_text;
static size_t said_length;

void stop(int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "quadcert-certcheck: %s", code == EXIT_REJECTED ? "rejected: " : "");
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(code);
}

static void hold(double bytes)
{
    bytes_held += bytes;
    if (bytes_held > MAX_BYTES)
        stop(EXIT_UNREADABLE, "too large: the check needs more than %.0f GB", MAX_BYTES / 1e9);
}

static void *present(void *memory)
{
    if (memory == NULL)
        stop(EXIT_UNREADABLE, "out of memory");
    return memory;
}

static void *resize_number(void *memory, size_t old_size, size_t size)
{
    hold((double)size - (double)old_size);
    return present(realloc(memory, size));
}

static void *new_number(size_t size)
{
    return resize_number(NULL, 0, size);
}

static void free_number(void *memory, size_t size)
{
    hold(-(double)size);
    free(memory);
}

void start_run(void)
{
    mp_set_memory_functions(new_number, resize_number, free_number);
    said = present(open_memstream(&said_text, &said_length));
}

void *allocate(long count, size_t size)
{
    hold((double)count * (double)size + 2 * sizeof(block));
    block *made = present(calloc(1, sizeof(block) + (size_t)count * size));
    made->previous = last_block;
    last_block = made;
    return made + 1;
}

void charge(double work)
{
    work_done += work;
    if (work_done > MAX_WORK)
        stop(EXIT_UNREADABLE, "too large: the check needs more than %.0e word products", MAX_WORK);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = gmp_vfprintf(said, format, arguments);
    va_end(arguments);
    hold(length);
}

const char *statement(void)
{
    return present(fflush(said) == 0 && !ferror(said) ? said_text : NULL);
}
