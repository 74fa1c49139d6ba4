/* vector_loops.h for AVX2 and for AVX-512, and asking the processor which it has. */

#include <immintrin.h>

/* A shuffle works within each half of a vector, so each half is stored by itself. */
static INLINE TARGET("avx2") ptrdiff_t list_block_avx2(const short *units, int first_row, short *rows,
                                                       short *values) {
    __m256i places = _mm256_loadu_si256((const __m256i *)first_places);
    ptrdiff_t count = 0;
    places = _mm256_add_epi16(places, _mm256_set1_epi16((short)first_row));
    UNROLLED for (int at = 0; at < BLOCK; at += 16) {
        __m256i numbers = _mm256_loadu_si256((const __m256i *)(units + at));
        __m256i above = _mm256_cmpgt_epi16(numbers, _mm256_set1_epi16(NEGLIGIBLE));
        size_t listed = (unsigned)_mm256_movemask_epi8(_mm256_packs_epi16(above, above));
        size_t low = listed & 255, high = listed >> 24;
        __m256i gathering = _mm256_inserti128_si256(
            _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)gatherings[low])),
            _mm_loadu_si128((const __m128i *)gatherings[high]), 1);
        __m256i inputs = _mm256_min_epi16(numbers, _mm256_set1_epi16(LARGEST_LISTED));
        __m256i found = _mm256_shuffle_epi8(places, gathering);
        inputs = _mm256_shuffle_epi8(_mm256_slli_epi16(inputs, INPUT_SHIFT), gathering);
        _mm_storeu_si128((__m128i *)(rows + count), _mm256_castsi256_si128(found));
        _mm_storeu_si128((__m128i *)(values + count), _mm256_castsi256_si128(inputs));
        count += set_sizes[low];
        _mm_storeu_si128((__m128i *)(rows + count), _mm256_extracti128_si256(found, 1));
        _mm_storeu_si128((__m128i *)(values + count), _mm256_extracti128_si256(inputs, 1));
        count += set_sizes[high];
        places = _mm256_add_epi16(places, _mm256_set1_epi16(16));
    }
    return count;
}

static INLINE TARGET("avx2") int total_avx2(__m256i sums) {
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    __m128i two = _mm_add_epi32(four, _mm_srli_si128(four, 8));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_si128(two, 4)));
}

#define FORM(name) name##_avx2
#define FOR TARGET("avx2")
#define Vector __m256i
#define LANES 16
#define LOAD(from) _mm256_loadu_si256((const __m256i *)(from))
#define STORE(to, vector) _mm256_storeu_si256((__m256i *)(to), vector)
#define SPREAD _mm256_set1_epi16
#define ADD _mm256_add_epi16
#define ADD_CAPPED _mm256_adds_epi16
#define LARGER _mm256_max_epi16
#define SCALE _mm256_mulhrs_epi16
#define Sums __m256i
#define NO_SUMS _mm256_setzero_si256()
#define ADD_PRODUCTS(sums, a, b) _mm256_add_epi32(sums, _mm256_madd_epi16(a, b))
#define TOTAL total_avx2
#define LIST_BLOCK list_block_avx2
#define FLOATS 8
#include "vector_loops.h"

#define FORM(name) name##_avx512
#define FOR TARGET("avx2,avx512f,avx512bw")
#define Vector __m512i
#define LANES 32
#define LOAD _mm512_loadu_si512
#define STORE _mm512_storeu_si512
#define SPREAD _mm512_set1_epi16
#define ADD _mm512_add_epi16
#define ADD_CAPPED _mm512_adds_epi16
#define LARGER _mm512_max_epi16
#define SCALE _mm512_mulhrs_epi16
#define Sums __m512i
#define NO_SUMS _mm512_setzero_si512()
#define ADD_PRODUCTS(sums, a, b) _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
#define TOTAL(sums) total_avx2(_mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64(sums, 1)))
#define LIST_BLOCK list_block_avx2
/* With 16, gcc spreads each value of `add_to_rows` through memory, which is five times slower. */
#define FLOATS 8
#include "vector_loops.h"

/* `__builtin_cpu_supports` needs a library that Windows' compilers lack. */
#ifdef _MSC_VER
#include <intrin.h>
#define CPUID(leaf, words) __cpuidex(words, leaf, 0)
static TARGET("xsave") unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>
#define CPUID(leaf, words) __cpuid_count(leaf, 0, words[0], words[1], words[2], words[3])
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

#define HAS(word, bits) (((unsigned)(word) & (bits)) == (bits))
#define OSXSAVE (1u << 27)
#define AVX2 (1u << 5)
#define AVX512_F_AND_BW (1u << 16 | 1u << 30)
#define AVX_REGISTERS 0x06u
#define AVX512_REGISTERS 0xe6u

/* Of a vector, with 0 for the plain form. */
static int vector_bits;

/* The system must also save the wider registers when it switches threads. */
static void choose_instructions(void) {
    int leaves[4], basic[4], extended[4];
    CPUID(0, leaves);
    CPUID(1, basic);
    if (leaves[0] < 7 || !HAS(basic[2], OSXSAVE)) return;
    CPUID(7, extended);
    if (HAS(extended[1], AVX2) && HAS(saved_registers(), AVX_REGISTERS)) vector_bits = 256;
    if (HAS(extended[1], AVX2 | AVX512_F_AND_BW) && HAS(saved_registers(), AVX512_REGISTERS)) vector_bits = 512;
}

#define CHOSEN(name, arguments) \
    (vector_bits == 256 ? name##_avx2 arguments : vector_bits == 512 ? name##_avx512 arguments : name##_plain arguments)
