/* vector_loops.h for NEON, which every 64-bit ARM processor has. */

#include <arm_neon.h>

static INLINE ptrdiff_t list_block_neon(const short *units, int first_row, short *rows, short *values) {
    static const unsigned short bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    int16x8_t places = vaddq_s16(vld1q_s16(first_places), vdupq_n_s16((short)first_row));
    ptrdiff_t count = 0;
    UNROLLED for (int at = 0; at < BLOCK; at += 8) {
        int16x8_t numbers = vld1q_s16(units + at);
        int listed = vaddvq_u16(vandq_u16(vcgtq_s16(numbers, vdupq_n_s16(NEGLIGIBLE)), vld1q_u16(bits)));
        uint8x16_t gathering = vreinterpretq_u8_u16(vld1q_u16(gatherings[listed]));
        int16x8_t inputs = vshlq_n_s16(vminq_s16(numbers, vdupq_n_s16(LARGEST_LISTED)), INPUT_SHIFT);
        vst1q_s16(rows + count, vreinterpretq_s16_u8(vqtbl1q_u8(vreinterpretq_u8_s16(places), gathering)));
        vst1q_s16(values + count, vreinterpretq_s16_u8(vqtbl1q_u8(vreinterpretq_u8_s16(inputs), gathering)));
        places = vaddq_s16(places, vdupq_n_s16(8));
        count += set_sizes[listed];
    }
    return count;
}

#define FORM(name) name##_neon
#define FOR
#define Vector int16x8_t
#define LANES 8
#define LOAD vld1q_s16
#define STORE vst1q_s16
#define SPREAD vdupq_n_s16
#define ADD vaddq_s16
#define ADD_CAPPED vqaddq_s16
#define LARGER vmaxq_s16
/* It differs from x86's only if both numbers are -32768, which no input is. */
#define SCALE vqrdmulhq_s16
#define Sums int32x4_t
#define NO_SUMS vdupq_n_s32(0)
#define ADD_PRODUCTS(sums, a, b) vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b)
#define TOTAL vaddvq_s32
#define LIST_BLOCK list_block_neon
#define FLOATS 4
#include "vector_loops.h"

#define CHOSEN(name, arguments) name##_neon arguments
static void choose_instructions(void) {}
