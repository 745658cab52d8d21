/* C = A B, where A is rows x inner and B is inner x columns, all stored row after row. The host
 * defines TILE and DEPTH to get the shape for a GPU, or PANEL and LANES for a CPU. */

#if defined(__x86_64__) || defined(__aarch64__)
#define COMPILED_FOR_CPU
#endif

/* An array can live in registers only if every index is a constant. A CPU that poses as a GPU has
 * too few registers anyway, and would take half a minute to compile the long code. */
#if defined(TILE) && defined(COMPILED_FOR_CPU)
#define UNROLLED_FOR for
#else
#define UNROLLED_FOR _Pragma("unroll") for
#endif
#define INLINE static inline __attribute__((always_inline))

typedef struct {
    __global const float *values;
    uint rows, columns;
} matrix;

INLINE __global const float *address(matrix m, size_t row, size_t column)
{
    return m.values + row * m.columns + column;
}

#ifdef TILE
/* A work-group makes TILE x TILE elements of C, from slices that have DEPTH columns of A and DEPTH
 * rows of B. Each work-item keeps a block of the sums. Data moves in quads, of four floats.
 *
 *     global memory --fetch--> share --stash--> slice --read_operands--> operands --> sums
 *                             (private)        (local)                   (private)
 */
#define BLOCK_ROWS 16
#define BLOCK_COLUMNS 8
#define ACROSS (TILE / BLOCK_COLUMNS)
#define DOWN (TILE / BLOCK_ROWS)
#define GROUP_SIZE (ACROSS * DOWN)
#define QUADS (TILE * DEPTH / 4 / GROUP_SIZE) /* that a work-item fetches from each matrix */

typedef struct {
    float4 a[QUADS], b[QUADS];
} share;

/* A is transposed, so that a quad holds four rows. The spare quad spreads a column over banks. */
typedef struct {
    float4 a[DEPTH][TILE / 4 + 1], b[DEPTH][TILE / 4];
} slice;

typedef struct {
    float a[BLOCK_ROWS], b[BLOCK_COLUMNS];
} operands;

/* The column and row of this work-item's nth quad, in a part of a matrix that is `width` wide. */
INLINE uint2 place(uint n, uint width)
{
    const uint id = get_local_id(0), quads = width / 4;
    return (uint2)(id % quads * 4, id / quads + n * (GROUP_SIZE / quads));
}

/* Beyond its edges a matrix reads as zero, which adds nothing to a sum. */
INLINE float4 fetch_quad(matrix m, uint2 at, bool guarded)
{
    __global const float *first = address(m, at.y, at.x);
    if (!guarded)
        return *(__global const float4 *)first;
    float quad[4] = {0.0f};
    UNROLLED_FOR (uint j = 0; j < 4; j++)
        if (at.y < m.rows && at.x + j < m.columns)
            quad[j] = first[j];
    return (float4)(quad[0], quad[1], quad[2], quad[3]);
}

INLINE void fetch(share *to, matrix a, matrix b, uint2 corner, uint start, bool guarded)
{
    UNROLLED_FOR (int n = 0; n < QUADS; n++) {
        to->a[n] = fetch_quad(a, (uint2)(start, corner.y) + place(n, DEPTH), guarded);
        to->b[n] = fetch_quad(b, (uint2)(corner.x, start) + place(n, TILE), guarded);
    }
}

INLINE void stash(__local slice *to, const share *from)
{
    UNROLLED_FOR (int n = 0; n < QUADS; n++) {
        const uint2 in_a = place(n, DEPTH), in_b = place(n, TILE);
        const float quad[4] = {from->a[n].x, from->a[n].y, from->a[n].z, from->a[n].w};
        UNROLLED_FOR (int k = 0; k < 4; k++)
            ((__local float *)to->a[in_a.x + k])[in_a.y] = quad[k];
        to->b[in_b.y][in_b.x / 4] = from->b[n];
    }
}

/* A block is made of 4 x 4 squares, spread out so that neighbours read neighbouring quads. */
INLINE operands read_operands(__local const slice *from, int k)
{
    const uint id = get_local_id(0);
    operands read;
    UNROLLED_FOR (int n = 0; n < BLOCK_COLUMNS / 4; n++)
        vstore4(from->b[k][id % ACROSS + n * ACROSS], n, read.b);
    UNROLLED_FOR (int n = 0; n < BLOCK_ROWS / 4; n++)
        vstore4(from->a[k][id / ACROSS + n * DOWN], n, read.a);
    return read;
}

/* To and fro along the rows, so that each multiply-add shares an operand with the one before. */
INLINE void add_products(float sums[BLOCK_ROWS][BLOCK_COLUMNS], operands from)
{
    UNROLLED_FOR (int i = 0; i < BLOCK_ROWS; i++)
        UNROLLED_FOR (int n = 0; n < BLOCK_COLUMNS; n++) {
            const int j = i % 2 ? BLOCK_COLUMNS - 1 - n : n;
            sums[i][j] += from.a[i] * from.b[j];
        }
}

/* Everything is asked for before it is needed: a slice ahead, and the operands a step ahead. Only
 * the last slice can be incomplete, so we begin with it, and the loop has only whole ones. */
INLINE void add_slices(float sums[BLOCK_ROWS][BLOCK_COLUMNS], __local slice slices[2], matrix a,
                       matrix b, uint2 corner, bool guarded)
{
    const uint last = (a.columns - 1) / DEPTH * DEPTH;
    uint current = 0;
    share fetched;
    fetch(&fetched, a, b, corner, last, true);
    stash(&slices[current], &fetched);
    barrier(CLK_LOCAL_MEM_FENCE);
    operands now = read_operands(&slices[current], 0);

    for (uint next = 0; next <= last; next += DEPTH) {
        if (next < last)
            fetch(&fetched, a, b, corner, next, guarded);
#pragma unroll 3
        for (int k = 1; k < DEPTH; k++) {
            const operands soon = read_operands(&slices[current], k);
            add_products(sums, now);
            now = soon;
        }
        current ^= 1;
        stash(&slices[current], &fetched);
        barrier(CLK_LOCAL_MEM_FENCE);
        const operands soon = read_operands(&slices[current], 0);
        add_products(sums, now); /* the last step of the old slice hides the wait for the new */
        now = soon;
    }
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
multiply(__global const float *restrict a_values, __global const float *restrict b_values,
         __global float *restrict c, const uint rows, const uint inner, const uint columns)
{
    __local slice slices[2]; /* one is read while the other is filled */
    const matrix a = {a_values, rows, inner}, b = {b_values, inner, columns};
    const uint2 corner = (uint2)(get_group_id(0), get_group_id(1)) * TILE;
    float sums[BLOCK_ROWS][BLOCK_COLUMNS] = {{0.0f}};

    /* The compiler makes two copies of the loop, and one of them has no guard. */
    if (corner.y + TILE <= rows && corner.x + TILE <= columns && inner % 4 == 0 && columns % 4 == 0)
        add_slices(sums, slices, a, b, corner, false);
    else
        add_slices(sums, slices, a, b, corner, true);

    const uint id = get_local_id(0);
    UNROLLED_FOR (int i = 0; i < BLOCK_ROWS; i++)
        UNROLLED_FOR (int j = 0; j < BLOCK_COLUMNS; j++) {
            const uint row = corner.y + (id / ACROSS + i / 4 * DOWN) * 4 + i % 4;
            const uint column = corner.x + (id % ACROSS + j / 4 * ACROSS) * 4 + j % 4;
            if (row < rows && column < columns)
                c[(size_t)row * columns + column] = sums[i][j];
        }
}

#else
/* A work-item makes PANEL columns of a band of C. It copies a square panel of B, which stays in the
 * second-level cache, and passes strips of A over it, each of which stays in the first. */
#define BLOCK_ROWS 6
#define VECTORS (LANES == 16 ? 4 : 2) /* the sums fill 24 of 32 registers, or 12 of 16 */
#define BLOCK_COLUMNS (VECTORS * LANES)

#define JOIN(name, lanes) name##lanes
#define WIDE(name, lanes) JOIN(name, lanes)
#define LOAD WIDE(vload, LANES)
#define STORE WIDE(vstore, LANES)
typedef WIDE(float, LANES) vector;

/* Asks for a cache line, and never faults. PoCL ignores OpenCL's own prefetch. */
#if defined(COMPILED_FOR_CPU) && defined(__clang__)
#define PREFETCH(pointer) __builtin_prefetch((const void *)(size_t)(pointer))
#else
#define PREFETCH(pointer)
#endif
#define LINE 16 /* floats in a cache line */

/* Copies one row of a block's columns, and sends for the same columns a few rows down. */
INLINE void pack(__local vector *to, matrix b, uint row, uint column)
{
    PREFETCH(address(b, row + 4, column));
    if (column + BLOCK_COLUMNS <= b.columns)
        UNROLLED_FOR (int v = 0; v < VECTORS; v++)
            to[v] = LOAD(v, address(b, row, column));
    else
        for (uint j = 0; j < BLOCK_COLUMNS; j++)
            ((__local float *)to)[j] = column + j < b.columns ? *address(b, row, column + j) : 0.0f;
}

/* Adds the sums to a block of C, unless that is `fresh`. C ends `room` columns and rows away. */
INLINE void deposit(__global float *block, uint columns, uint2 room, bool fresh,
                    vector sums[BLOCK_ROWS][VECTORS])
{
    if (room.x >= BLOCK_COLUMNS && room.y >= BLOCK_ROWS) {
        UNROLLED_FOR (int i = 0; i < BLOCK_ROWS; i++, block += columns)
            UNROLLED_FOR (int v = 0; v < VECTORS; v++)
                STORE(fresh ? sums[i][v] : sums[i][v] + LOAD(v, block), v, block);
        return;
    }
    float copy[BLOCK_ROWS * BLOCK_COLUMNS]; /* unlike the sums, it may have a varying index */
    UNROLLED_FOR (int n = 0; n < BLOCK_ROWS * VECTORS; n++)
        STORE(sums[n / VECTORS][n % VECTORS], n, copy);
    for (uint i = 0; i < BLOCK_ROWS && i < room.y; i++, block += columns)
        for (uint j = 0; j < BLOCK_COLUMNS && j < room.x; j++)
            block[j] = copy[i * BLOCK_COLUMNS + j] + (fresh ? 0.0f : block[j]);
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
multiply(__global const float *restrict a_values, __global const float *restrict b_values,
         __global float *restrict c, const uint rows, const uint inner, const uint columns)
{
    __local vector panel[PANEL / BLOCK_COLUMNS][PANEL][VECTORS]; /* in the order of use */
    float strip[BLOCK_ROWS][PANEL] __attribute__((aligned(64)));
    const matrix a = {a_values, rows, inner}, b = {b_values, inner, columns};
    const uint left = get_global_id(0) * PANEL, width = min((uint)PANEL, columns - left);
    const uint band = (rows - 1) / get_global_size(1) + 1;
    const uint first = get_global_id(1) * band, end = min(first + band, rows);

    for (uint start = 0; start < inner; start += PANEL) {
        const uint depth = min((uint)PANEL, inner - start);
        for (uint k = 0; k < depth; k++)
            for (uint x = 0; x < width; x += BLOCK_COLUMNS)
                pack(panel[x / BLOCK_COLUMNS][k], b, start + k, left + x);

        for (uint top = first; top < end; top += BLOCK_ROWS) {
            for (uint i = 0; i < BLOCK_ROWS; i++) /* past the last row, repeat it */
                for (uint k = 0; k < depth; k++)
                    strip[i][k] = address(a, min(top + i, end - 1), start)[k];

            for (uint x = 0; x < width; x += BLOCK_COLUMNS) {
                /* Send for this block of C, and for as much again of the next strip. */
                __global float *block = c + (size_t)top * columns + left + x;
                UNROLLED_FOR (uint n = 0; n < BLOCK_ROWS * BLOCK_COLUMNS; n += LINE) {
                    const uint next = x * BLOCK_ROWS + n;
                    PREFETCH(block + n / BLOCK_COLUMNS * columns + n % BLOCK_COLUMNS);
                    PREFETCH(address(a, top + BLOCK_ROWS + next / PANEL, start + next % PANEL));
                }
                vector sums[BLOCK_ROWS][VECTORS] = {{0.0f}};
#pragma unroll 4
                for (size_t k = 0; k < depth; k++)
                    UNROLLED_FOR (int i = 0; i < BLOCK_ROWS; i++)
                        UNROLLED_FOR (int v = 0; v < VECTORS; v++)
                            sums[i][v] += strip[i][k] * panel[x / BLOCK_COLUMNS][k][v];
                deposit(block, columns, (uint2)(width - x, end - top), start == 0, sums);
            }
        }
    }
}
#endif
