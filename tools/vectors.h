/* The C form of simkit/core/vectors.py, which says what each function does. */

#include <stddef.h>

#define BLOCK 64
#define LANES 16

/* The loader picks the widest instructions that the processor has. Results do not differ. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define WIDE static __attribute__((unused, target_clones("avx512f", "avx2", "default")))
#else
#define WIDE static inline
#endif

#define EACH_BLOCK for (ptrdiff_t block = 0; block < width; block += BLOCK)
#define EACH_CELL for (ptrdiff_t cell = 0; cell < BLOCK; cell++)

WIDE void fill_zero(float *target, int width) {
    EACH_BLOCK EACH_CELL target[block + cell] = 0;
}

WIDE void add_scaled(float *__restrict target, const float *source, float scale, int width) {
    EACH_BLOCK EACH_CELL target[block + cell] += scale * source[block + cell];
}

WIDE void keep_largest(float *__restrict target, const float *source, int width) {
    EACH_BLOCK EACH_CELL {
        float old = target[block + cell], other = source[block + cell];
        target[block + cell] = other > old ? other : old;
    }
}

WIDE void rectify(float *target, int width) {
    EACH_BLOCK EACH_CELL target[block + cell] = target[block + cell] > 0 ? target[block + cell] : 0;
}

WIDE void gate(float *__restrict slopes, const float *units, const float *largest,
               const float *largest_slopes, int width) {
    EACH_BLOCK EACH_CELL {
        ptrdiff_t at = block + cell;
        float passed = largest_slopes[at];
        float slope = slopes[at] + (units[at] == largest[at] ? passed : 0);
        slopes[at] = units[at] > 0 ? slope : 0;
    }
}

#ifdef __GNUC__
#define VECTOR(lanes) float __attribute__((vector_size(4 * lanes), aligned(4), may_alias))
typedef VECTOR(16) Sixteen;
typedef VECTOR(8) Eight;
typedef VECTOR(4) Four;
typedef Sixteen Chunk;

WIDE float dot(const float *first, const float *second, int width) {
    Sixteen lanes = {0};
    for (int at = 0; at < width; at += LANES)
        lanes += *(const Sixteen *)(first + at) * *(const Sixteen *)(second + at);
    Eight eight = ((Eight *)&lanes)[0] + ((Eight *)&lanes)[1];
    Four four = ((Four *)&eight)[0] + ((Four *)&eight)[1];
    return (four[0] + four[2]) + (four[1] + four[3]);
}
#else
typedef float Chunk;

WIDE float dot(const float *first, const float *second, int width) {
    float lanes[LANES] = {0};
    for (int at = 0; at < width; at++) lanes[at % LANES] += first[at] * second[at];
    for (int half = LANES / 2; half > 0; half /= 2)
        for (int lane = 0; lane < half; lane++) lanes[lane] += lanes[lane + half];
    return lanes[0];
}
#endif

/* Left to itself, a compiler keeps these sums in memory, which is ten times slower. */
#define CHUNKS (BLOCK * sizeof(float) / sizeof(Chunk))
#define EACH_CHUNK for (size_t chunk = 0; chunk < CHUNKS; chunk++)

WIDE void add_rows(float *total, const float *matrix, int width, const short *rows,
                   const float *values, int count) {
    EACH_BLOCK {
        Chunk sums[CHUNKS];
        EACH_CHUNK sums[chunk] = ((Chunk *)(total + block))[chunk];
        for (ptrdiff_t entry = 0; entry < count; entry++) {
            const Chunk *row = (const Chunk *)(matrix + rows[entry] * width + block);
            EACH_CHUNK sums[chunk] += values[entry] * row[chunk];
        }
        EACH_CHUNK((Chunk *)(total + block))[chunk] = sums[chunk];
    }
}

WIDE void add_to_rows(const float *source, float *matrix, int width, const short *rows,
                      const float *values, int count) {
    EACH_BLOCK {
        Chunk added[CHUNKS];
        EACH_CHUNK added[chunk] = ((const Chunk *)(source + block))[chunk];
        for (ptrdiff_t entry = 0; entry < count; entry++) {
            Chunk *row = (Chunk *)(matrix + rows[entry] * width + block);
            float value = values[entry];
            EACH_CHUNK row[chunk] += value * added[chunk];
        }
    }
}

static inline int list_positive(const float *source, int width, int first_row, short *rows,
                                float *values) {
    int count = 0;
    for (int at = 0; at < width; at++) {
        /* Writing first and counting after avoids a branch that cannot be predicted. */
        rows[count] = (short)(first_row + at);
        values[count] = source[at];
        count += source[at] > 0;
    }
    return count;
}
