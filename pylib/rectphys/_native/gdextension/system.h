// What differs between systems: one lock with one condition, one thread, and shared libraries.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

void lock(void);
void unlock(void);
void wake_all(void);
// Gives up the lock until it is woken, or for that long at most.
void sleep_unlocked(int64_t milliseconds);
int64_t microseconds(void);

uintptr_t this_thread(void);
bool start_thread(void (*run)(void));
void join_thread(void);

// The path is UTF-8. After a failure, `library_error` says why.
void *open_library(const char *path);
void *find_symbol(void *library, const char *name);
const char *library_error(void);
