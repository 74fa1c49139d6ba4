/* Python's `//`, and clearing and copying records, in the forms that run fastest. */

#include <string.h>

/* Other compilers get a flag for this, in compilers.py. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

/* For a positive divisor. A negative number's quotient is the complement of its complement's. */
static inline long long floor_divide(long long number, unsigned long long divisor) {
    long long sign = -(long long)(number < 0);
    return sign ^ (long long)((unsigned long long)(number ^ sign) / divisor);
}

/* gcc writes a larger record with a string instruction, which is slower than the C library.
   It cannot see through these pointers. */
#define SMALL_RECORD 64
static void *(*volatile library_set)(void *, int, size_t) = memset;
static void *(*volatile library_copy)(void *, const void *, size_t) = memcpy;

static inline void clear_record(void *record, size_t size) {
    if (size <= SMALL_RECORD) memset(record, 0, size);
    else library_set(record, 0, size);
}

static inline void copy_record(void *target, const void *source, size_t size) {
    if (size <= SMALL_RECORD) memcpy(target, source, size);
    else library_copy(target, source, size);
}

/* A function that calls this is compiled as one that seldom runs, and is not inlined. */
#ifdef __GNUC__
static __attribute__((cold, noinline, unused)) void seldom(void) { __asm__(""); }
#else
static void seldom(void) {}
#endif
