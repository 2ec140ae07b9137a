/* A Pi's /dev/gpiochip0 and /dev/i2c-1, for LD_PRELOAD. The tests read and set the globals through ctypes. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <poll.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { LINES = 54, MOST_FDS = 1024, PICTURE_BYTES = 1024 };

int level[LINES], rises[LINES], i2c_fails;
int gpio_fails; /* how many of the next calls */
unsigned char picture[PICTURE_BYTES];

/* A line is handed out as the reading end of a pipe. Closing that frees the line, as it does in Linux. */
static int writing_end[LINES], line_of[MOST_FDS];
static __u64 flags[LINES];

static int fail(int number) { errno = number; return -1; }

static int is_taken(int line) {
    struct pollfd end = {writing_end[line], 0, 0};
    return writing_end[line] && poll(&end, 1, 0) == 0;
}

static int claim(struct gpio_v2_line_request *request) {
    int line = request->offsets[0], ends[2];
    if (is_taken(line)) return fail(EBUSY);
    if (writing_end[line]) close(writing_end[line]);
    if (pipe2(ends, O_CLOEXEC)) return -1;
    request->fd = ends[0], writing_end[line] = ends[1], line_of[ends[0]] = line;
    flags[line] = request->config.flags;
    level[line] = !!(flags[line] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
    return 0;
}

/* A button takes the line low, and its pull-up takes it high again. */
void drive(int line, int high) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    struct gpio_v2_line_event event = {
        .timestamp_ns = now.tv_sec * 1000000000ULL + now.tv_nsec,
        .id = high ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
        .offset = line,
    };
    level[line] = high;
    if (is_taken(line) && flags[line] & GPIO_V2_LINE_FLAG_EDGE_RISING) write(writing_end[line], &event, sizeof event);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    struct gpio_v2_line_info *info = argument;
    struct gpio_v2_line_values *values = argument;
    if (gpio_fails && _IOC_TYPE(request) == _IOC_TYPE(GPIO_GET_CHIPINFO_IOCTL)) return gpio_fails--, fail(EIO);
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *(struct gpiochip_info *)argument = (struct gpiochip_info){"gpiochip0", "pinctrl-rp1", LINES};
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = is_taken(info->offset) ? flags[info->offset] | GPIO_V2_LINE_FLAG_USED : GPIO_V2_LINE_FLAG_INPUT;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return claim(argument);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = level[line_of[fd]];
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        rises[line_of[fd]] += (values->bits & 1) && !level[line_of[fd]];
        level[line_of[fd]] = values->bits & 1;
        return 0;
    case I2C_FUNCS:
        *(unsigned long *)argument = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
        return 0;
    case I2C_SLAVE:
        return 0;
    case I2C_SMBUS:
        return i2c_fails ? fail(EREMOTEIO) : 0;
    case I2C_RDWR: {
        struct i2c_msg *message = ((struct i2c_rdwr_ioctl_data *)argument)->msgs;
        if (i2c_fails) return fail(EREMOTEIO);
        if (message->len == PICTURE_BYTES + 1) memcpy(picture, message->buf + 1, PICTURE_BYTES);
        return 1;
    }
    }
    return syscall(SYS_ioctl, fd, request, argument);
}

int open(const char *path, int how, ...) {
    va_list rest;
    va_start(rest, how);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    int ours = !strcmp(path, "/dev/gpiochip0") || !strcmp(path, "/dev/i2c-1");
    return syscall(SYS_openat, AT_FDCWD, ours ? "/dev/null" : path, how, mode);
}

int open64(const char *, int, ...) __attribute__((alias("open")));
