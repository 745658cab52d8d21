#include "layer/machines/poses.h"

#include "layer/machines/machine.h"

#include <string.h>

enum {
    SMALL_GPU_COMPUTE_UNITS = 2,
    SMALL_GPU_LOCAL_MEMORY = 32 << 10,
    SMALL_GPU_CONSTANT_MEMORY = 64 << 10,
    LONG_NAME_LENGTH = 300
};

#define ANSWER(type, result) answer(&(type){result}, sizeof(type), size, value, size_ret)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, size, value, size_ret)

/* Like any handle it begins with a driver's table, which it borrows from the real platform. */
static struct {
    const void *table;
} empty_platform;
static cl_platform_id drivers_platform;

cl_platform_id real_platform(cl_platform_id platform)
{
    return machine.real || (platform && !is_empty_platform(platform)) ? platform : drivers_platform;
}

cl_int answer(const void *result, size_t result_size, size_t size, void *value, size_t *size_ret)
{
    if (value && size < result_size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, result, result_size);
    if (size_ret)
        *size_ret = result_size;
    return CL_SUCCESS;
}

cl_uint pose_platforms(cl_platform_id *platforms, cl_uint count)
{
    drivers_platform = count > 0 ? platforms[0] : NULL;
    if (!machine.two_platforms || count == 0)
        return count;
    empty_platform.table = *(void **)platforms[0];
    memmove(platforms + 1, platforms, count * sizeof(cl_platform_id));
    platforms[0] = (cl_platform_id)&empty_platform;
    return count + 1;
}

bool is_empty_platform(cl_platform_id platform)
{
    return platform ? platform == (cl_platform_id)&empty_platform : machine.two_platforms;
}

cl_int posed_platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                           size_t *size_ret)
{
    if (is_empty_platform(platform) && name == CL_PLATFORM_NAME)
        return ANSWER_TEXT("Empty Platform");
    return driver.clGetPlatformInfo(real_platform(platform), name, size, value, size_ret);
}

cl_device_type real_device_type(cl_device_type type)
{
    if (!machine.poses_as_gpu)
        return type;
    return type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT) ? CL_DEVICE_TYPE_ALL : 0;
}

cl_int posed_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                        cl_device_id *devices, cl_uint *count)
{
    if (!is_empty_platform(platform) && real_device_type(type))
        return driver.clGetDeviceIDs(real_platform(platform), real_device_type(type), capacity,
                                     devices, count);
    if (count)
        *count = 0;
    return CL_DEVICE_NOT_FOUND;
}

static cl_int small_gpu_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                             size_t *size_ret)
{
    switch (name) {
    case CL_DEVICE_NAME:
        return ANSWER_TEXT("Small GPU");
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return ANSWER(cl_uint, SMALL_GPU_COMPUTE_UNITS);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, SMALL_GPU_LOCAL_MEMORY);
    case CL_DEVICE_LOCAL_MEM_TYPE:
        return ANSWER(cl_device_local_mem_type, CL_LOCAL);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return ANSWER(cl_ulong, SMALL_GPU_CONSTANT_MEMORY);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return ANSWER(cl_bool, CL_FALSE);
    default:
        /* The judge has the driver itself limit work-groups, so that it also picks small ones. */
        return driver.clGetDeviceInfo(device, name, size, value, size_ret);
    }
}

static cl_int answer_long_name(size_t size, void *value, size_t *size_ret)
{
    static const char start[] = "A device with a very long name", end[] = " the end of the name";
    static const char filler[] = ", and on";
    char name[LONG_NAME_LENGTH + 1];
    for (size_t i = 0; i < LONG_NAME_LENGTH; i++)
        name[i] = filler[(i + 2) % (sizeof filler - 1)];
    memcpy(name, start, sizeof start - 1);
    memcpy(name + sizeof name - sizeof end, end, sizeof end);
    return ANSWER_TEXT(name);
}

bool is_large_device(cl_device_id device)
{
    cl_device_id first = NULL;
    driver.clGetDeviceIDs(real_platform(NULL), CL_DEVICE_TYPE_ALL, 1, &first, NULL);
    return device == first;
}

static cl_int unequal_device_info(cl_device_id device, cl_device_info name, size_t size,
                                  void *value, size_t *size_ret)
{
    const bool large = is_large_device(device);
    switch (name) {
    case CL_DEVICE_NAME:
        return ANSWER_TEXT(large ? "Large Device" : "Small Device");
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return ANSWER(cl_uint, large ? 12 : 4);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return ANSWER(cl_ulong, (cl_ulong)(large ? 2048 : 512) << 20);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(cl_ulong, (cl_ulong)(large ? 512 : 128) << 20);
    default:
        return driver.clGetDeviceInfo(device, name, size, value, size_ret);
    }
}

cl_int posed_device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                         size_t *size_ret)
{
    if (machine.poses_as_gpu)
        return small_gpu_info(device, name, size, value, size_ret);
    if (machine.two_devices)
        return unequal_device_info(device, name, size, value, size_ret);
    if (machine.two_platforms && name == CL_DEVICE_NAME)
        return answer_long_name(size, value, size_ret);
    return driver.clGetDeviceInfo(device, name, size, value, size_ret);
}
