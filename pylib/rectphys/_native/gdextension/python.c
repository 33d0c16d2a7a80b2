// RectPhysPython: CPython on a thread of its own, and the packets that pass to it and back.
//
// On that thread, a behaviour that never returns cannot freeze the game. `wire/inside.gd` is the
// game's end, and `_bridge/inside.py` is Python's.
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "classes.h"
#include "constants.h"
#include "system.h"

// Most replies come this soon, and waking a thread that sleeps would take longer.
enum { SPIN_MICROSECONDS = 200, LONGEST_WAIT = 1000 };

typedef struct Packet {
    struct Packet *next;
    int64_t kind, world, size;
    char data[];
} Packet;

typedef struct {
    Packet *_Atomic first;
    Packet *last;
} Queue;

static Queue to_python, to_game;
static atomic_bool is_idle, is_interrupted, has_ended;
static bool has_started, is_joined;
static struct { char *executable, *search_path, *program; } given;

// All are in the stable ABI, so that one binary fits any CPython.
static struct {
    void (*Py_SetProgramName)(const wchar_t *), (*Py_SetPath)(const wchar_t *);
    void (*Py_InitializeEx)(int);
    int (*PyRun_SimpleStringFlags)(const char *, void *), (*Py_FinalizeEx)(void);
} python;

static bool put(Queue *queue, int64_t kind, int64_t world, const void *data, int64_t size) {
    Packet *packet = malloc(sizeof(Packet) + (size_t)size);
    if (!packet) return false;
    packet->next = NULL, packet->kind = kind, packet->world = world, packet->size = size;
    if (size) memcpy(packet->data, data, (size_t)size);
    lock();
    if (queue->first) queue->last->next = packet;
    else queue->first = packet;
    queue->last = packet;
    unlock();
    wake_all();
    return true;
}

static Packet *take(Queue *queue, int64_t milliseconds) {
    lock();
    if (!queue->first && !has_ended) sleep_unlocked(milliseconds);
    Packet *packet = queue->first;
    if (packet) queue->first = packet->next;
    unlock();
    return packet;
}

bool python_is_idle(void) { return is_idle; }

bool post_to_python(int64_t kind, int64_t world, const void *data, int64_t size) {
    return put(&to_python, kind, world, data, size);
}

// Python's end. A packet that it has received lasts until it asks for the next.

EXPORT const void *rectphys_receive(int64_t *kind, int64_t *world, int64_t *size) {
    static Packet *packet;
    free(packet);
    while (!(packet = take(&to_python, LONGEST_WAIT))) continue;
    *kind = packet->kind, *world = packet->world, *size = packet->size;
    return packet->data;
}

EXPORT bool rectphys_send(int64_t kind, const void *data, int64_t size) {
    return put(&to_game, kind, 0, data, size);
}

EXPORT bool rectphys_is_interrupted(void) { return is_interrupted; }

static void run_python(void) {
    python.Py_SetProgramName((wchar_t *)(void *)given.executable);
    python.Py_SetPath((wchar_t *)(void *)given.search_path);
    python.Py_InitializeEx(0);
    python.PyRun_SimpleStringFlags(given.program, NULL);
    python.Py_FinalizeEx();
    lock(), has_ended = true, unlock();
    wake_all();
}

// The game's end.

// A copy of a PackedByteArray that ends as a string of any width does.
static char *text_of(void *array) {
    Span bytes = span_of(array, TYPE_PACKED_BYTE_ARRAY);
    char *text = calloc((size_t)bytes.count + 2 * sizeof(wchar_t), 1);
    if (text && bytes.count) memcpy(text, bytes.items, (size_t)bytes.count);
    return text;
}

#define FOUND(name) (python.name = find_symbol(library, #name))

static const char *start_python(const char *path, const Call *call) {
    void *library = open_library(path);
    if (!library) return library_error();
    if (!(FOUND(Py_SetProgramName) && FOUND(Py_SetPath) && FOUND(Py_InitializeEx) &&
          FOUND(PyRun_SimpleStringFlags) && FOUND(Py_FinalizeEx)))
        return "its library lacks a function that embedding needs";
    int (*is_initialized)(void) = find_symbol(library, "Py_IsInitialized");
    if (!is_initialized || is_initialized()) return "another extension already runs this Python";
    // The program sets up the environment, as the Python that offered this library has it.
    const char *const switches[] = {"Py_UTF8Mode", "Py_NoSiteFlag", "Py_IgnoreEnvironmentFlag"};
    for (size_t index = 0; index < sizeof switches / sizeof *switches; index++) {
        int *flag = find_symbol(library, switches[index]);
        if (flag) *flag = 1;
    }
    given.executable = text_of(call->values[1]), given.search_path = text_of(call->values[2]);
    given.program = text_of(call->values[3]);
    has_started = given.executable && given.search_path && given.program && start_thread(run_python);
    return has_started ? "" : "its thread would not start";
}

// start(library as UTF-8, executable and search path as wchar_t, program) gives an error or "".
static void start(void *self, const Call *call) {
    (void)self;
    char *path = text_of(call->values[0]);
    bool can_start = path && !has_started && godot_is_main_thread();
    return_text(call, can_start ? start_python(path, call) : "it has run in this game already");
    free(path);
}

// send(kind, payload)
static void send_packet(void *self, const Call *call) {
    (void)self;
    Span bytes = span_of(call->values[1], TYPE_PACKED_BYTE_ARRAY);
    is_idle = false;
    put(&to_python, *(int64_t *)call->values[0], 0, bytes.items, bytes.count);
}

// receive(milliseconds, payload) fills the payload. It gives a kind, or -1 if nothing came.
static void receive_packet(void *self, const Call *call) {
    (void)self;
    int64_t wait = *(int64_t *)call->values[0], end = microseconds() + SPIN_MICROSECONDS;
    while (!to_game.first && microseconds() < end) continue;
    bool had_ended = has_ended;
    Packet *packet = take(&to_game, wait < 0 ? 0 : wait > LONGEST_WAIT ? LONGEST_WAIT : wait);
    if (!packet) {
        return_int(call, had_ended || !has_started ? PACKET_END : -1);
        return;
    }
    Span bytes = resize(call->values[1], TYPE_PACKED_BYTE_ARRAY, packet->size);
    if (bytes.count) memcpy(bytes.items, packet->data, (size_t)bytes.count);
    if (packet->kind == PACKET_REPLY && !to_python.first) is_idle = true;
    return_int(call, packet->kind);
    free(packet);
}

// interrupt() asks Python to stop what it is doing.
static void interrupt(void *self, const Call *call) {
    (void)self, (void)call;
    is_idle = false, is_interrupted = true;
}

// join() joins the thread if Python has ended. One that is stuck ends with the game.
static void join(void *self, const Call *call) {
    (void)self, (void)call;
    if (!has_ended || is_joined || !godot_is_main_thread()) return;
    join_thread();
    is_joined = true;
}

// There is one Python, so instances hold nothing.
static void *create(void) { return &python; }
static void destroy(void *self) { (void)self; }

#define BYTES TYPE_PACKED_BYTE_ARRAY
static const Method METHODS[] = {
    {"start", start, {BYTES, BYTES, BYTES, BYTES}},
    {"send", send_packet, {TYPE_INT, BYTES}},
    {"receive", receive_packet, {TYPE_INT, BYTES}},
    {"interrupt", interrupt, {TYPE_NIL}},
    {"join", join, {TYPE_NIL}},
    {NULL, NULL, {TYPE_NIL}},
};
const Class PYTHON_CLASS = {"RectPhysPython", METHODS, create, destroy};
