#include "system.h"

#include <stddef.h>

// As much as Python's own main thread gets, with room to spare.
enum { STACK_BYTES = 16 << 20 };
static void (*thread_body)(void);

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static SRWLOCK mutex = SRWLOCK_INIT;
static CONDITION_VARIABLE condition = CONDITION_VARIABLE_INIT;
static HANDLE thread;

void lock(void) { AcquireSRWLockExclusive(&mutex); }
void unlock(void) { ReleaseSRWLockExclusive(&mutex); }
void wake_all(void) { WakeAllConditionVariable(&condition); }

void sleep_unlocked(int64_t milliseconds) {
    SleepConditionVariableSRW(&condition, &mutex, (DWORD)milliseconds, 0);
}

int64_t microseconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count), QueryPerformanceFrequency(&rate);
    return (int64_t)(1e6 * (double)count.QuadPart / (double)rate.QuadPart);
}

uintptr_t this_thread(void) { return GetCurrentThreadId(); }

static DWORD WINAPI run_thread(void *unused) {
    (void)unused;
    thread_body();
    return 0;
}

bool start_thread(void (*run)(void)) {
    thread_body = run;
    thread = CreateThread(NULL, STACK_BYTES, run_thread, NULL, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread != NULL;
}

void join_thread(void) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void *open_library(const char *path) {
    static wchar_t wide[32768];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 32768)) return NULL;
    return LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
}

void *find_symbol(void *library, const char *name) { return (void *)GetProcAddress(library, name); }

const char *library_error(void) {
    static char text[256];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
    DWORD english = MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US);
    bool is_told = FormatMessageA(flags, NULL, GetLastError(), english, text, sizeof text, NULL);
    return is_told ? text : "Windows would not load it";
}

#else

#include <dlfcn.h>
#include <pthread.h>
#include <time.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_t thread;

void lock(void) { pthread_mutex_lock(&mutex); }
void unlock(void) { pthread_mutex_unlock(&mutex); }
void wake_all(void) { pthread_cond_broadcast(&condition); }

void sleep_unlocked(int64_t milliseconds) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    int64_t nanoseconds = end.tv_nsec + milliseconds * 1000000;
    end.tv_sec += nanoseconds / 1000000000, end.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&condition, &mutex, &end);
}

int64_t microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

uintptr_t this_thread(void) { return (uintptr_t)pthread_self(); }

static void *run_thread(void *unused) {
    thread_body();
    return unused;
}

bool start_thread(void (*run)(void)) {
    pthread_attr_t attributes;
    thread_body = run;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int error = pthread_create(&thread, &attributes, run_thread, NULL);
    pthread_attr_destroy(&attributes);
    return error == 0;
}

void join_thread(void) { pthread_join(thread, NULL); }

// Global, because Python's native modules do not name the library that they take its functions from.
void *open_library(const char *path) { return dlopen(path, RTLD_NOW | RTLD_GLOBAL); }
void *find_symbol(void *library, const char *name) { return dlsym(library, name); }

const char *library_error(void) {
    const char *text = dlerror();
    return text ? text : "the system would not load it";
}

#endif
