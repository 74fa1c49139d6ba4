/* The C form of simkit/core/vectors.py, which says what each function does. */

#include <stddef.h>

#define BLOCK 64
#define LANES 16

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

/* Left to itself, a compiler keeps these sums in memory, which is ten times slower. Each usual
   width gets a loop of its own, which holds a whole row in registers. */
#define EACH_CHUNK(floats) \
    for (size_t chunk = 0; chunk < (floats) * sizeof(float) / sizeof(Chunk); chunk++)
#define BY_WIDTH(LOOP)                              \
    if (width == 3 * BLOCK) LOOP(3 * BLOCK, 0)      \
    else if (width == 2 * BLOCK) LOOP(2 * BLOCK, 0) \
    else EACH_BLOCK LOOP(BLOCK, block)

#define ADD_ROWS(floats, start) {                                                       \
    Chunk sums[(floats) * sizeof(float) / sizeof(Chunk)];                               \
    EACH_CHUNK(floats) sums[chunk] = ((Chunk *)(total + start))[chunk];                 \
    for (ptrdiff_t entry = 0; entry < count; entry++) {                                 \
        const Chunk *row = (const Chunk *)(matrix + rows[entry] * width + start);       \
        EACH_CHUNK(floats) sums[chunk] += values[entry] * row[chunk];                   \
    }                                                                                   \
    EACH_CHUNK(floats) ((Chunk *)(total + start))[chunk] = sums[chunk];                 \
}

WIDE void add_rows(float *total, const float *matrix, int width, const short *rows,
                   const float *values, int count) {
    BY_WIDTH(ADD_ROWS)
}

#define ADD_TO_ROWS(floats, start) {                                                    \
    Chunk added[(floats) * sizeof(float) / sizeof(Chunk)];                              \
    EACH_CHUNK(floats) added[chunk] = ((const Chunk *)(source + start))[chunk];         \
    for (ptrdiff_t entry = 0; entry < count; entry++) {                                 \
        Chunk *row = (Chunk *)(matrix + rows[entry] * width + start);                   \
        float value = values[entry];                                                    \
        EACH_CHUNK(floats) row[chunk] += value * added[chunk];                          \
    }                                                                                   \
}

WIDE void add_to_rows(const float *source, float *matrix, int width, const short *rows,
                      const float *values, int count) {
    BY_WIDTH(ADD_TO_ROWS)
}

#ifdef CLONES
#include <immintrin.h>

/* It may write up to 15 entries past the last that it counts. */
static __attribute__((unused, target("avx512f,popcnt"))) int
list_positive_by_16(const float *source, int width, int first_row, short *rows, float *values) {
    __m512i places = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    ptrdiff_t count = 0;
    for (ptrdiff_t at = 0; at < width; at += LANES) {
        __m512 numbers = _mm512_loadu_ps(source + at);
        __mmask16 positive = _mm512_cmp_ps_mask(numbers, _mm512_setzero_ps(), _CMP_GT_OQ);
        __m512i found = _mm512_add_epi32(places, _mm512_set1_epi32(first_row + at));
        found = _mm512_maskz_compress_epi32(positive, found);
        _mm256_storeu_si256((__m256i *)(rows + count), _mm512_cvtepi32_epi16(found));
        _mm512_storeu_ps(values + count, _mm512_maskz_compress_ps(positive, numbers));
        count += __builtin_popcount(positive);
    }
    return count;
}
#endif

static inline int list_positive(const float *source, int width, int first_row, short *rows,
                                float *values) {
#ifdef CLONES
    if (__builtin_cpu_supports("avx512f"))
        return list_positive_by_16(source, width, first_row, rows, values);
#endif
    int count = 0;
    for (int at = 0; at < width; at++) {
        /* Writing first and counting after avoids a branch that cannot be predicted. */
        rows[count] = (short)(first_row + at);
        values[count] = source[at];
        count += source[at] > 0;
    }
    return count;
}
