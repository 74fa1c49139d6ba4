/* The C form of simkit/core/compiling/vectors.py, which says what each function does.

   vector_loops.h has the functions, in terms of a few operations on a `Vector` of 16-bit integers.
   It is compiled once for each set of instructions below, and `choose_instructions` picks the widest
   that the processor has. Results do not differ. */

#include <stddef.h>

#define BLOCK 64
#define WEIGHT_ONE 4096
#define INPUT_ONE 4096
#define UNIT_ONE 512
#define LARGEST_QUANTIZED 32767
#define INPUT_SHIFT 3 /* from UNIT_ONE to INPUT_ONE */
#define NEGLIGIBLE (UNIT_ONE / 16)
#define LARGEST_LISTED (LARGEST_QUANTIZED >> INPUT_SHIFT)

#if defined(__GNUC__) || defined(__clang__)
#define TARGET(instructions) __attribute__((target(instructions)))
#define UNUSED __attribute__((unused))
#define INLINE inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
/* Or else gcc adds up an address for each load, which is half as many instructions again. */
#define IN_REGISTER(pointer) __asm__("" : "+r"(pointer))
#else
#define TARGET(instructions)
#define UNUSED
#define INLINE __forceinline
#define NOINLINE __declspec(noinline)
#define IN_REGISTER(pointer)
#endif

/* Given a number, clang unrolls before it knows the loop's length, and keeps the sums in memory. */
#if defined(__clang__)
#define UNROLLED _Pragma("clang loop unroll(full)")
#elif __GNUC__ >= 8
#define UNROLLED _Pragma("GCC unroll 24")
#else
#define UNROLLED
#endif

/* For each set of eight 16-bit numbers: its size, and the shuffle of bytes that moves it to the front. */
static unsigned char set_sizes[256];
static unsigned short gatherings[256][8];
static UNUSED const short first_places[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

static void fill_gatherings(void) {
    for (int set = 0; set < 256; set++) {
        int size = 0;
        for (int member = 0; member < 8; member++)
            if (set >> member & 1) gatherings[set][size++] = (unsigned short)(0x0100 + 0x0202 * member);
        set_sizes[set] = (unsigned char)size;
    }
}

#if defined(__aarch64__) || defined(_M_ARM64)
#include "vectors_arm.h"
#elif defined(__x86_64__) || defined(_M_X64)
#include "vectors_plain.h"
#include "vectors_x86.h"
#else
#include "vectors_plain.h"
#define CHOSEN(name, arguments) name##_plain arguments
static void choose_instructions(void) {}
#endif

#define fill_zero(...) CHOSEN(fill_zero, (__VA_ARGS__))
#define add_scaled(...) CHOSEN(add_scaled, (__VA_ARGS__))
#define dot(...) CHOSEN(dot, (__VA_ARGS__))
#define round_weights(...) CHOSEN(round_weights, (__VA_ARGS__))
#define add_to_rows(...) CHOSEN(add_to_rows, (__VA_ARGS__))
#define add_rectified(...) CHOSEN(add_rectified, (__VA_ARGS__))
#define gate(...) CHOSEN(gate, (__VA_ARGS__))
#define clear_units(...) CHOSEN(clear_units, (__VA_ARGS__))
#define add_units(...) CHOSEN(add_units, (__VA_ARGS__))
#define sum_rows(...) CHOSEN(sum_rows, (__VA_ARGS__))
#define pool(...) CHOSEN(pool, (__VA_ARGS__))
#define dot_rectified(...) CHOSEN(dot_rectified, (__VA_ARGS__))
#define dot_integers(...) CHOSEN(dot_integers, (__VA_ARGS__))
#define list_positive(...) CHOSEN(list_positive, (__VA_ARGS__))

/* Call this before any of those. */
static UNUSED void prepare_vectors(void) {
    fill_gatherings();
    choose_instructions();
}
