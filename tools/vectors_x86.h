/* The forms of two functions of vectors.h for AVX2 and AVX-512. */

#include <immintrin.h>

#define FOR(instructions) static __attribute__((unused, noinline, target(instructions)))

/* With the intrinsics' own type, gcc copies each sum in every pass of the loop. */
typedef unsigned Sums256 __attribute__((vector_size(32)));
typedef unsigned Sums512 __attribute__((vector_size(64)));

/* Rows are taken in pairs and interleaved, since one instruction multiplies 16-bit numbers and adds
   each two neighbours. Interleaving works within 16 bytes, so `low` sums columns 0 to 3, 8 to 11
   and so on, and `high` the others; PUT_IN_ORDER undoes that. */
#define EACH_PART(bits, columns) \
    _Pragma("GCC unroll 8") for (int part = 0; part < (columns) * 16 / bits; part++)
#define ADD_PAIR(bits, columns, start, first, second, pair) {                                   \
    const __m##bits##i_u *one = (const __m##bits##i_u *)(quantized + first * width + start);    \
    const __m##bits##i_u *other = (const __m##bits##i_u *)(quantized + second * width + start); \
    __m##bits##i both = _mm##bits##_set1_epi32(pair);                                           \
    EACH_PART(bits, columns) {                                                                  \
        __m##bits##i lows = _mm##bits##_unpacklo_epi16(one[part], other[part]);                 \
        __m##bits##i highs = _mm##bits##_unpackhi_epi16(one[part], other[part]);                \
        low[part] = ADD_PRODUCTS_##bits(low[part], lows, both);                                 \
        high[part] = ADD_PRODUCTS_##bits(high[part], highs, both);                              \
    }                                                                                           \
}
#define STORE(bits, at, sums) _mm##bits##_storeu_ps( \
    total + at, _mm##bits##_loadu_ps(base + at) + _mm##bits##_cvtepi32_ps(sums) * SUM_STEP)
#define SUM_COLUMNS(bits, columns, start) {                                                   \
    Sums##bits low[(columns) * 16 / bits] = {0}, high[(columns) * 16 / bits] = {0};           \
    for (ptrdiff_t entry = 1; entry < count; entry += 2) {                                    \
        int pair;                                                                             \
        __builtin_memcpy(&pair, values + entry - 1, sizeof pair);                             \
        ADD_PAIR(bits, columns, start, rows[entry - 1], rows[entry], pair)                    \
    }                                                                                         \
    if (count & 1)                                                                            \
        ADD_PAIR(bits, columns, start, rows[count - 1], 0, (unsigned short)values[count - 1]) \
    EACH_PART(bits, columns) {                                                                \
        ptrdiff_t at = start + part * (bits / 16);                                            \
        __m##bits##i lows = (__m##bits##i)low[part], highs = (__m##bits##i)high[part];        \
        STORE(bits, at, PUT_IN_ORDER_##bits(lows, highs, 0));                                 \
        STORE(bits, at + bits / 32, PUT_IN_ORDER_##bits(lows, highs, 1));                     \
    }                                                                                         \
}

#define ADD_PRODUCTS_256(sums, one, other) (sums + (Sums256)_mm256_madd_epi16(one, other))
#define ADD_PRODUCTS_512(sums, one, other) (sums + (Sums512)_mm512_madd_epi16(one, other))
#define PUT_IN_ORDER_256(low, high, half) _mm256_permute2x128_si256(low, high, 0x20 + 0x11 * half)
#define PUT_IN_ORDER_512(low, high, half) _mm512_permutex2var_epi64( \
    low, _mm512_set_epi64(11, 10, 3, 2, 9, 8, 1, 0) + 4 * half, high)
/* Each usual width gets a loop of its own, which holds a whole row in registers. */
#define SUM_BY_512                                                  \
    if (width == 4 * BLOCK) SUM_COLUMNS(512, 4 * BLOCK, 0)          \
    else if (width == 3 * BLOCK) SUM_COLUMNS(512, 3 * BLOCK, 0)     \
    else if (width == 2 * BLOCK) SUM_COLUMNS(512, 2 * BLOCK, 0)     \
    else EACH_BLOCK SUM_COLUMNS(512, BLOCK, block)

FOR("avx2") void sum_rows_avx2(SUM_ROWS_ARGUMENTS) {
    EACH_BLOCK SUM_COLUMNS(256, BLOCK, block)
}

FOR("avx512bw") void sum_rows_avx512(SUM_ROWS_ARGUMENTS) {
    SUM_BY_512
}

#undef ADD_PRODUCTS_512
#define ADD_PRODUCTS_512(sums, one, other) (Sums512)_mm512_dpwssd_epi32((__m512i)sums, one, other)

FOR("avx512bw,avx512vnni") void sum_rows_vnni(SUM_ROWS_ARGUMENTS) {
    SUM_BY_512
}

/* For each set of eight 16-bit numbers, the shuffle of bytes that moves its members to the front. */
static unsigned short gatherings[256][8];

static __attribute__((constructor)) void fill_gatherings(void) {
    for (int set = 0; set < 256; set++)
        for (int member = 0, count = 0; member < 8; member++)
            if (set >> member & 1) gatherings[set][count++] = 0x0100 + 0x0202 * member;
}

/* These two may write up to 16 entries past the last that they count. */
FOR("avx2,popcnt") int list_positive_avx2(LIST_POSITIVE_ARGUMENTS) {
    __m128i places = _mm_add_epi16(_mm_set_epi16(7, 6, 5, 4, 3, 2, 1, 0), _mm_set1_epi16(first_row));
    ptrdiff_t count = 0;
    for (ptrdiff_t at = 0; at < width; at += 8) {
        __m256 numbers = _mm256_loadu_ps(source + at);
        int positive = _mm256_movemask_ps(_mm256_cmp_ps(numbers, _mm256_setzero_ps(), _CMP_GT_OQ));
        __m256 scaled = _mm256_min_ps(numbers * INPUT_ONE + 0.5f, _mm256_set1_ps(LARGEST_QUANTIZED));
        __m256i wide = _mm256_cvttps_epi32(scaled);
        __m128i rounded = _mm_packs_epi32(
            _mm256_castsi256_si128(wide), _mm256_extracti128_si256(wide, 1));
        __m128i gathering = _mm_loadu_si128((const __m128i *)gatherings[positive]);
        _mm_storeu_si128((__m128i *)(rows + count), _mm_shuffle_epi8(places, gathering));
        _mm_storeu_si128((__m128i *)(values + count), _mm_shuffle_epi8(rounded, gathering));
        places = _mm_add_epi16(places, _mm_set1_epi16(8));
        count += __builtin_popcount(positive);
    }
    return count;
}

FOR("avx512f,popcnt") int list_positive_avx512(LIST_POSITIVE_ARGUMENTS) {
    __m512i places = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    ptrdiff_t count = 0;
    for (ptrdiff_t at = 0; at < width; at += LANES) {
        __m512 numbers = _mm512_loadu_ps(source + at);
        __mmask16 positive = _mm512_cmp_ps_mask(numbers, _mm512_setzero_ps(), _CMP_GT_OQ);
        __m512 scaled = _mm512_min_ps(numbers * INPUT_ONE + 0.5f, _mm512_set1_ps(LARGEST_QUANTIZED));
        __m512i found = _mm512_add_epi32(places, _mm512_set1_epi32(first_row + at));
        __m512i rounded = _mm512_maskz_compress_epi32(positive, _mm512_cvttps_epi32(scaled));
        found = _mm512_maskz_compress_epi32(positive, found);
        _mm256_storeu_si256((__m256i *)(rows + count), _mm512_cvtepi32_epi16(found));
        _mm256_storeu_si256((__m256i *)(values + count), _mm512_cvtepi32_epi16(rounded));
        count += __builtin_popcount(positive);
    }
    return count;
}
