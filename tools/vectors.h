/* The C form of simkit/core/compiling/vectors.py, which says what each function does. */

#include <stddef.h>

#define BLOCK 64
#define LANES 16
#define WEIGHT_ONE 4096
#define INPUT_ONE 512
#define LARGEST_QUANTIZED 32767
#define SUM_STEP (1.0f / (WEIGHT_ONE * INPUT_ONE))

/* The loader picks the widest instructions that the processor has. Results do not differ. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define CLONES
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

WIDE void rectify(float *target, int width) {
    EACH_BLOCK EACH_CELL target[block + cell] = target[block + cell] > 0 ? target[block + cell] : 0;
}

WIDE void pool(float *__restrict units, float *__restrict total, float share,
               float *__restrict largest, int width) {
    EACH_BLOCK EACH_CELL {
        ptrdiff_t at = block + cell;
        float unit = units[at] > 0 ? units[at] : 0;
        units[at] = unit;
        total[at] += share * unit;
        largest[at] = unit > largest[at] ? unit : largest[at];
    }
}

WIDE void gate(float *__restrict gradients, const float *units, const float *largest,
               const float *largest_gradients, int width) {
    EACH_BLOCK EACH_CELL {
        ptrdiff_t at = block + cell;
        float passed = largest_gradients[at];
        float gradient = gradients[at] + (units[at] == largest[at] ? passed : 0);
        gradients[at] = units[at] > 0 ? gradient : 0;
    }
}

#ifdef __GNUC__
#define VECTOR(lanes) float __attribute__((vector_size(4 * lanes), aligned(4), may_alias))
typedef VECTOR(8) Eight;
typedef VECTOR(4) Four;
typedef Eight Chunk;

/* In two halves, since a sum wider than the processor's registers would be kept in memory. */
WIDE float dot(const float *first, const float *second, int width) {
    Eight low = {0}, high = {0};
    for (int at = 0; at < width; at += LANES) {
        low += *(const Eight *)(first + at) * *(const Eight *)(second + at);
        high += *(const Eight *)(first + at + 8) * *(const Eight *)(second + at + 8);
    }
    Eight eight = low + high;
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

/* A block of the source stays in registers. With a chunk wider than AVX2's, gcc spreads each value
   through memory, which is five times slower. */
#define CHUNKS (BLOCK * sizeof(float) / sizeof(Chunk))
#define EACH_CHUNK for (size_t chunk = 0; chunk < CHUNKS; chunk++)

WIDE void add_to_rows(const float *source, float *matrix, int width, const short *rows,
                      const short *values, int count) {
    EACH_BLOCK {
        Chunk added[CHUNKS];
        EACH_CHUNK added[chunk] = ((const Chunk *)(source + block))[chunk];
        for (ptrdiff_t entry = 0; entry < count; entry++) {
            Chunk *row = (Chunk *)(matrix + rows[entry] * width + block);
            float value = values[entry] * (1.0f / INPUT_ONE);
            EACH_CHUNK row[chunk] += value * added[chunk];
        }
    }
}

WIDE void round_weights(short *quantized, const float *weights, int width) {
    EACH_BLOCK EACH_CELL {
        float scaled = weights[block + cell] * WEIGHT_ONE;
        scaled = scaled > LARGEST_QUANTIZED ? LARGEST_QUANTIZED : scaled < -LARGEST_QUANTIZED ? -LARGEST_QUANTIZED : scaled;
        quantized[block + cell] = (short)(scaled + (scaled < 0 ? -0.5f : 0.5f));
    }
}

/* The last two functions have a plain form, and forms for particular instructions. */
#define SUM_ROWS_ARGUMENTS                                                                 \
    float *total, const float *base, const short *quantized, int width, const short *rows, \
        const short *values, int count
#define LIST_POSITIVE_ARGUMENTS \
    const float *source, int width, int first_row, short *rows, short *values

static inline void sum_rows_plain(SUM_ROWS_ARGUMENTS) {
    EACH_BLOCK {
        unsigned sums[BLOCK] = {0};
        for (ptrdiff_t entry = 0; entry < count; entry++) {
            const short *row = quantized + rows[entry] * width + block;
            EACH_CELL sums[cell] += (unsigned)(values[entry] * row[cell]);
        }
        EACH_CELL total[block + cell] = base[block + cell] + (int)sums[cell] * SUM_STEP;
    }
}

static inline int list_positive_plain(LIST_POSITIVE_ARGUMENTS) {
    int count = 0;
    EACH_BLOCK {
        short rounded[BLOCK];
        EACH_CELL {
            float scaled = source[block + cell] * INPUT_ONE + 0.5f;
            rounded[cell] = (short)(scaled > LARGEST_QUANTIZED ? LARGEST_QUANTIZED : scaled > 0 ? scaled : 0);
        }
        EACH_CELL {
            /* Writing first and counting after avoids a branch that cannot be predicted. */
            rows[count] = (short)(first_row + block + cell);
            values[count] = rounded[cell];
            count += source[block + cell] > 0;
        }
    }
    return count;
}

#ifdef CLONES
#include "vectors_x86.h"
#endif

static inline void sum_rows(SUM_ROWS_ARGUMENTS) {
#ifdef CLONES
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni"))
        return sum_rows_vnni(total, base, quantized, width, rows, values, count);
    if (__builtin_cpu_supports("avx512bw"))
        return sum_rows_avx512(total, base, quantized, width, rows, values, count);
    if (__builtin_cpu_supports("avx2"))
        return sum_rows_avx2(total, base, quantized, width, rows, values, count);
#endif
    sum_rows_plain(total, base, quantized, width, rows, values, count);
}

static inline int list_positive(LIST_POSITIVE_ARGUMENTS) {
#ifdef CLONES
    if (__builtin_cpu_supports("avx512f"))
        return list_positive_avx512(source, width, first_row, rows, values);
    if (__builtin_cpu_supports("avx2"))
        return list_positive_avx2(source, width, first_row, rows, values);
#endif
    return list_positive_plain(source, width, first_row, rows, values);
}
