/* vector_loops.h for any processor, with a vector of one number. */

static inline int list_block_plain(const short *units, int first_row, short *rows, short *values) {
    int count = 0;
    for (int cell = 0; cell < BLOCK; cell++) {
        /* Writing first and counting after avoids a branch that cannot be predicted. */
        rows[count] = (short)(first_row + cell);
        values[count] = (short)((units[cell] > LARGEST_LISTED ? LARGEST_LISTED : units[cell]) * (1 << INPUT_SHIFT));
        count += units[cell] > NEGLIGIBLE;
    }
    return count;
}

#define FORM(name) name##_plain
#define FOR
#define Vector short
#define LANES 1
#define LOAD(from) (*(from))
#define STORE(to, vector) (*(to) = (vector))
#define SPREAD(number) (number)
#define ADD(a, b) (short)((a) + (b))
#define ADD_CAPPED(a, b) (short)((a) + (b) > LARGEST_QUANTIZED ? LARGEST_QUANTIZED : (a) + (b))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SCALE(a, b) (short)((((a) * (b) >> 14) + 1) >> 1)
#define Sums unsigned
#define NO_SUMS 0
#define ADD_PRODUCTS(sums, a, b) ((sums) + (unsigned)((a) * (b)))
#define TOTAL(sums) (int)(sums)
#define LIST_BLOCK list_block_plain
#define FLOATS 4
#include "vector_loops.h"
