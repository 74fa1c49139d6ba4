/* The functions of vectors.h for one set of instructions. The file that includes this defines:

   FORM(name), FOR         the name of a function in this form, and its attributes
   Vector, LANES           some 16-bit integers, and how many
   LOAD, STORE, SPREAD     a vector from memory, to memory, and of one number
   ADD, ADD_CAPPED, LARGER sums that wrap, sums that stop at the largest number, and maxima
   SCALE(a, b)             (a * b + 2^14) >> 15
   Sums, NO_SUMS           32-bit sums, and a value for them of 0
   ADD_PRODUCTS, TOTAL     adding two vectors' products to those, and adding them up
   LIST_BLOCK              `list_positive` for one block of units
   FLOATS                  how many floats to keep in a register

   This file forgets them again. */

#define FUNCTION static UNUSED FOR
#define EACH_BLOCK for (ptrdiff_t block = 0; block < width; block += BLOCK)
#define EACH_CELL for (ptrdiff_t cell = 0; cell < BLOCK; cell++)
#define EACH_VECTOR EACH_BLOCK for (ptrdiff_t at = block; at < block + BLOCK; at += LANES)

/* The forward pass, in integers. */

FUNCTION void FORM(clear_units)(short *units, int width) {
    EACH_BLOCK EACH_CELL units[block + cell] = 0;
}

FUNCTION void FORM(add_units)(short *total, const short *first, const short *second, int width) {
    EACH_VECTOR STORE(total + at, ADD(LOAD(first + at), LOAD(second + at)));
}

/* `columns` is a constant, so that the sums stay in registers. */
static INLINE FOR void FORM(sum_columns)(short *total, const short *base, const short *quantized,
                                         ptrdiff_t width, const short *rows, const short *values,
                                         ptrdiff_t count, int columns) {
    Vector sums[3 * BLOCK / LANES];
    UNROLLED for (int part = 0; part < columns / LANES; part++) sums[part] = LOAD(base + part * LANES);
    for (ptrdiff_t entry = 0; entry < count; entry++) {
        const short *row = quantized + rows[entry] * width;
        IN_REGISTER(row);
        Vector value = SPREAD(values[entry]);
        UNROLLED for (int part = 0; part < columns / LANES; part++)
            sums[part] = ADD(sums[part], SCALE(value, LOAD(row + part * LANES)));
    }
    UNROLLED for (int part = 0; part < columns / LANES; part++) STORE(total + part * LANES, sums[part]);
}

#define SUM(first, columns) \
    FORM(sum_columns)(total + first, base + first, quantized + first, width, rows, values, count, columns)

static NOINLINE UNUSED FOR void FORM(sum_wide_rows)(
    short *total, const short *base, const short *quantized, int width, const short *rows,
    const short *values, int count) {
    int first = 0;
    for (; width - first > 3 * BLOCK; first += 2 * BLOCK) SUM(first, 2 * BLOCK);
    if (width - first == 3 * BLOCK) SUM(first, 3 * BLOCK);
    else SUM(first, 2 * BLOCK);
}

FUNCTION void FORM(sum_rows)(short *total, const short *base, const short *quantized, int width,
                             const short *rows, const short *values, int count) {
    if (width == BLOCK) SUM(0, BLOCK);
    else if (width == 2 * BLOCK) SUM(0, 2 * BLOCK);
    else if (width == 3 * BLOCK) SUM(0, 3 * BLOCK);
    else FORM(sum_wide_rows)(total, base, quantized, width, rows, values, count);
}

FUNCTION void FORM(pool)(const short *units, short *total, int share, short *largest, int width) {
    EACH_VECTOR {
        Vector unit = LARGER(LOAD(units + at), SPREAD(0));
        STORE(total + at, ADD_CAPPED(LOAD(total + at), SCALE(unit, SPREAD((short)share))));
        STORE(largest + at, LARGER(unit, LOAD(largest + at)));
    }
}

FUNCTION int FORM(dot_rectified)(const short *units, const short *factors, int width) {
    Sums sums = NO_SUMS;
    EACH_VECTOR sums = ADD_PRODUCTS(sums, LARGER(LOAD(units + at), SPREAD(0)), LOAD(factors + at));
    return TOTAL(sums);
}

FUNCTION int FORM(dot_integers)(const short *first, const short *second, int width) {
    Sums sums = NO_SUMS;
    EACH_VECTOR sums = ADD_PRODUCTS(sums, LOAD(first + at), LOAD(second + at));
    return TOTAL(sums);
}

FUNCTION int FORM(list_positive)(const short *units, int width, int first_row, short *rows,
                                 short *values) {
    ptrdiff_t count = 0;
    EACH_BLOCK count += LIST_BLOCK(units + block, first_row + (int)block, rows + count, values + count);
    return (int)count;
}

/* Training, in floats. The compiler turns these loops into vector instructions. */

FUNCTION void FORM(fill_zero)(float *target, int width) {
    EACH_BLOCK EACH_CELL target[block + cell] = 0;
}

FUNCTION void FORM(add_scaled)(float *__restrict target, const float *source, float scale, int width) {
    EACH_BLOCK EACH_CELL target[block + cell] += scale * source[block + cell];
}

FUNCTION void FORM(add_rectified)(float *__restrict target, const short *units, float scale, int width) {
    float step = scale * (1.0f / UNIT_ONE);
    EACH_BLOCK EACH_CELL target[block + cell] += step * (units[block + cell] > 0 ? units[block + cell] : 0);
}

FUNCTION void FORM(gate)(float *__restrict gradients, const short *units, const short *largest,
                         const float *largest_gradients, int width) {
    EACH_BLOCK EACH_CELL {
        ptrdiff_t at = block + cell;
        float passed = largest_gradients[at];
        float gradient = gradients[at] + (units[at] == largest[at] ? passed : 0);
        gradients[at] = units[at] > 0 ? gradient : 0;
    }
}

FUNCTION void FORM(round_weights)(short *quantized, const float *weights, int width) {
    EACH_BLOCK EACH_CELL {
        float scaled = weights[block + cell] * WEIGHT_ONE;
        scaled = scaled > LARGEST_QUANTIZED ? LARGEST_QUANTIZED : scaled;
        scaled = scaled < -LARGEST_QUANTIZED ? -LARGEST_QUANTIZED : scaled;
        quantized[block + cell] = (short)(scaled + (scaled < 0 ? -0.5f : 0.5f));
    }
}

#define Floats FORM(Floats)
#ifdef __GNUC__
typedef float Floats __attribute__((vector_size(4 * FLOATS), aligned(4), may_alias));
#else
typedef float Floats;
#endif
#define EACH_PART(numbers) UNROLLED for (size_t part = 0; part < (numbers) * sizeof(float) / sizeof(Floats); part++)
#define DOT_LANES 32

FUNCTION float FORM(dot)(const float *first, const float *second, int width) {
    union { Floats parts[DOT_LANES * sizeof(float) / sizeof(Floats)]; float of[DOT_LANES]; } lanes = {0};
    for (ptrdiff_t at = 0; at < width; at += DOT_LANES)
        EACH_PART(DOT_LANES)
            lanes.parts[part] += ((const Floats *)(first + at))[part] * ((const Floats *)(second + at))[part];
    EACH_PART(16) lanes.parts[part] += ((Floats *)(lanes.of + 16))[part];
    EACH_PART(8) lanes.parts[part] += ((Floats *)(lanes.of + 8))[part];
    float *of = lanes.of;
    return ((of[0] + of[4]) + (of[2] + of[6])) + ((of[1] + of[5]) + (of[3] + of[7]));
}

/* A block of the source stays in registers. */
FUNCTION void FORM(add_to_rows)(const float *source, float *matrix, int width, const short *rows,
                                const short *values, int count) {
    EACH_BLOCK {
        Floats added[BLOCK * sizeof(float) / sizeof(Floats)];
        EACH_PART(BLOCK) added[part] = ((const Floats *)(source + block))[part];
        for (ptrdiff_t entry = 0; entry < count; entry++) {
            Floats *row = (Floats *)(matrix + rows[entry] * width + block);
            float value = values[entry] * (1.0f / INPUT_ONE);
            EACH_PART(BLOCK) row[part] += value * added[part];
        }
    }
}

#undef FORM
#undef FOR
#undef Vector
#undef LANES
#undef LOAD
#undef STORE
#undef SPREAD
#undef ADD
#undef ADD_CAPPED
#undef LARGER
#undef SCALE
#undef Sums
#undef NO_SUMS
#undef ADD_PRODUCTS
#undef TOTAL
#undef LIST_BLOCK
#undef FLOATS
