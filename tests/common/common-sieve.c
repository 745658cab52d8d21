/* The sieve on the real device, in both shapes, against primesieve. */
#include "support.h"

#include "device.h"
#include "make.h"
#include "sieve.h"

#include <dlfcn.h>
#include <inttypes.h>

/* With a fraction of 64 bits, first_multiple is exact only while N * sqrt(N) is below 2^64. */
#define EDGE_OF_64_BITS UINT64_C(6981463658331)

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static uint64_t (*primesieve_count_primes)(uint64_t first, uint64_t last);

static void open_device(void)
{
    device = choose_device();
    context = make_context(device);
    queue = make_queue(context, device, 0);
}

/* Not until the driver is loaded, which may need a newer libstdc++ than primesieve would bring. */
static int load_primesieve(void **state)
{
    (void)state;
    void *library = dlopen(PRIMESIEVE, RTLD_NOW);
    primesieve_count_primes = library ? dlsym(library, "primesieve_count_primes") : NULL;
    if (!primesieve_count_primes)
        print_error("%s\n", dlerror());
    return !primesieve_count_primes;
}

static void check_range(struct sieve *sieve, uint64_t from, uint64_t to)
{
    enqueue_sieve(sieve, queue, from, to);
    const uint64_t count = collect_sieve(sieve, queue);
    const uint64_t expected = from < to ? primesieve_count_primes(from, to - 1) : 0;
    if (count != expected)
        fail_msg("[%" PRIu64 ", %" PRIu64 ") has %" PRIu64 " primes, not %" PRIu64, from, to,
                 expected, count);
}

/* Short segments, so that their edges are near. */
enum {
    BITS = 2048
};

static void with_each_shape(void (*check)(struct sieve *, uint64_t row), cl_uint wheel,
                            uint64_t limit)
{
    for (int for_cpu = 0; for_cpu <= 1; for_cpu++) {
        const struct sieve_shape shape = {for_cpu, wheel, BITS, for_cpu ? 1 : 64};
        struct sieve *sieve = prepare_custom_sieve(context, device, limit, NULL, shape);
        check(sieve, (uint64_t)wheel * BITS);
        release_sieve(sieve);
    }
}

/* The range ends on a prime, or just before it, and starts so that a row or a launch ends nearby.
 */
static void check_edges(struct sieve *sieve, uint64_t row)
{
    const uint64_t lengths[] = {row, sieve_launch_span(sieve)};
    const uint64_t prime = 10000019;
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        if (lengths[i] > prime / 2)
            continue;
        for (uint64_t from = prime - lengths[i] - 1; from <= prime - lengths[i] + 1; from++) {
            check_range(sieve, from, prime);
            check_range(sieve, from, prime + 1);
        }
    }
    check_range(sieve, prime, prime + 1);
    check_range(sieve, prime + 1, prime + 2);
    const uint64_t square = UINT64_C(3163) * 3163; /* only its root crosses it out */
    check_range(sieve, square - 100, square + 1);
}

TEST(nothing_is_lost_or_doubled_at_an_edge)
{
    static const cl_uint wheels[] = {2, 2310};
    for (size_t i = 0; i < COUNT_OF(wheels); i++)
        with_each_shape(check_edges, wheels[i], 11000000);
}

static void check_large_numbers(struct sieve *sieve, uint64_t row)
{
    const uint64_t ends[] = {(UINT64_C(1) << 32) + row / 2, EDGE_OF_64_BITS + row / 2,
                             MAX_SIEVE_LIMIT + 1};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        check_range(sieve, ends[i] - 2 * row, ends[i]);
    for (int round = 0; round < 5; round++) {
        const uint64_t from = random_bits() % (MAX_SIEVE_LIMIT - row);
        check_range(sieve, from, from + random_below(row));
    }
}

TEST(the_first_multiple_is_exact_up_to_the_limit)
{
    with_each_shape(check_large_numbers, 6, MAX_SIEVE_LIMIT);
}

static void check_limit(uint64_t limit)
{
    struct sieve *sieve = prepare_sieve(context, device, limit);
    check_range(sieve, 0, limit + 1);
    for (int round = 0; round < 5; round++)
        check_range(sieve, random_below(limit + 1), random_below(limit + 2));
    release_sieve(sieve);
}

TEST(the_chosen_shape_counts_to_any_limit)
{
    static const uint64_t limits[] = {0, 2, 14, 289};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        check_limit(limits[i]);
    for (size_t bound = 1000; bound <= 100000000; bound *= 300)
        check_limit(bound + random_below(bound));
}

TEST(ranges_add_up_until_they_are_collected)
{
    struct sieve *sieve = prepare_sieve(context, device, 1000000);
    enqueue_sieve(sieve, queue, 500, 1000001);
    enqueue_sieve(sieve, queue, 0, 500);
    assert_int_equal(collect_sieve(sieve, queue), 78498);
    assert_int_equal(collect_sieve(sieve, queue), 0);
    release_sieve(sieve);
}

static void count_past_the_limit(void)
{
    open_device();
    enqueue_sieve(prepare_sieve(context, device, 100), queue, 0, 102);
}

static void prepare_with(uint64_t limit, struct sieve_shape shape)
{
    prepare_custom_sieve(NULL, NULL, limit, NULL, shape);
}

TEST(what_it_cannot_count_is_refused)
{
    ASSERT_EXITS(2, "up to 100, not 101", count_past_the_limit());
    ASSERT_EXITS(2, "up to 10000000000000,",
                 prepare_with(MAX_SIEVE_LIMIT + 1, (struct sieve_shape){false, 2, BITS, 1}));
    ASSERT_EXITS(2, "wheel", prepare_with(9, (struct sieve_shape){false, 7, BITS, 1}));
    ASSERT_EXITS(2, "1024", prepare_with(9, (struct sieve_shape){false, 2, 1000, 1}));
    ASSERT_EXITS(2, "local size", prepare_with(9, (struct sieve_shape){true, 2, BITS, 2}));
}

int main(void)
{
    /* These come first, since a driver's threads do not survive a fork. */
    const struct CMUnitTest refusals[] = {cmocka_unit_test(what_it_cannot_count_is_refused)};
    const int failures = RUN_IN_SCRATCH(refusals);

    open_device();
    const struct CMUnitTest counts[] = {
        cmocka_unit_test(nothing_is_lost_or_doubled_at_an_edge),
        cmocka_unit_test(the_first_multiple_is_exact_up_to_the_limit),
        cmocka_unit_test(the_chosen_shape_counts_to_any_limit),
        cmocka_unit_test(ranges_add_up_until_they_are_collected),
    };
    return failures + cmocka_run_group_tests(counts, load_primesieve, NULL);
}
