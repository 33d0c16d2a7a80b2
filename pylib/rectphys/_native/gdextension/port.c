// RectPhysPort: calls one world's kernels with no Python between, and moves its nodes.
//
// It has the methods of `wire/pipe_port.gd`, which says what each does, and it works on the arrays
// of `wire/mirror.gd`. A script can change those, so every index is checked where it is used.
#include <stdlib.h>
#include <string.h>

#include "classes.h"
#include "constants.h"
#include "system.h"

enum { TARGETS, VALUES, POSITIONS, VELOCITIES, ROTATIONS, FLAGS, NODES, ROUTED, INWARD, ARRAYS };
enum { FEW_NUMBERS = 64, MOST_NUMBERS = 1 << 27 };
static const Type ARRAY_TYPES[ARRAYS] = {
    TYPE_PACKED_INT64_ARRAY, TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR2_ARRAY,
    TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_FLOAT32_ARRAY, TYPE_PACKED_INT32_ARRAY,
    TYPE_ARRAY, TYPE_ARRAY, TYPE_ARRAY,
};

typedef struct Port {
    struct Port *next;
    int64_t world, ticks;
    int64_t *state;  // the directory of the world's tables, while Python has that world open
    bool is_open;
    Variant refuse, held[ARRAYS];
    void *arrays[ARRAYS];
} Port;

// Python fills this in, in this order: see `_bridge/inside.py`.
static struct Kernels {
    int64_t (*ask_nodes)(void *, int64_t, const double *, int64_t);
    int64_t (*slide_node)(void *, int64_t, double, double, double);
    int64_t (*step_nodes)(void *, void *, int64_t, void *, int64_t, int64_t);
    // Where each table's row is in a directory.
    int64_t node_answers, node_events, shown, journal, poses;
} kernels;
static Port *ports;

EXPORT void rectphys_use_kernels(const struct Kernels *given) { kernels = *given; }

// Gives a world's memory to its port. Null takes it away.
EXPORT void rectphys_attach(int64_t world, int64_t *state) {
    lock();
    for (Port *port = ports; port; port = port->next)
        if (port->world == world) port->state = state;
    unlock();
}

static Span array(Port *port, int which) { return span_of(port->arrays[which], ARRAY_TYPES[which]); }

static Span table(Port *port, int64_t row) {
    return (Span){(void *)(intptr_t)port->state[row + COLUMN_ADDRESS], port->state[row + COLUMN_COUNT]};
}

static bool has(Span span, int64_t index) { return index >= 0 && index < span.count; }

static bool is_on_main_thread(Port *port) {
    if (godot_is_main_thread()) return port->is_open;
    if (port->is_open) call_back(&port->refuse, OTHER_THREAD, -1);
    return false;
}

static bool is_ready(Port *port) { return is_on_main_thread(port) && python_is_idle() && port->state; }

static void copy_answers(Port *port, void *target) {
    Span answers = table(port, kernels.node_answers);
    Span copy = resize(target, TYPE_PACKED_FLOAT64_ARRAY, answers.count);
    if (copy.count) memcpy(copy.items, answers.items, (size_t)copy.count * sizeof(double));
}

static void queue_velocity(Port *port, int64_t slot, Vector2 velocity) {
    Span velocities = array(port, VELOCITIES);
    if (!has(velocities, slot)) return;
    ((Vector2 *)velocities.items)[slot] = velocity;
    int64_t last = array(port, TARGETS).count;
    Span targets = resize(port->arrays[TARGETS], ARRAY_TYPES[TARGETS], last + 1);
    Span values = resize(port->arrays[VALUES], ARRAY_TYPES[VALUES], last + 1);
    if (!has(targets, last) || !has(values, last)) return;
    ((int64_t *)targets.items)[last] = slot << SLOT_SHIFT | OP_VELOCITY;
    ((Vector2 *)values.items)[last] = velocity;
}

// Moves a slot's node, and returns whether it has a route for that.
static bool place(Span routed, Span inward, int64_t slot, Vector2 position) {
    if (!has(routed, slot) || !has(inward, slot)) return false;
    Variant *frame = (Variant *)inward.items + slot;
    void *node = node_in((Variant *)routed.items + slot);
    if (!node || type_of(frame) != TYPE_TRANSFORM2D) return false;
    move_quietly(node, transformed(value_of(frame, TYPE_TRANSFORM2D), position));
    return true;
}

// open(world, refuse, the mirror's arrays)
static void open_port(void *self, const Call *call) {
    Port *port = self;
    Span given = span_of(call->values[2], TYPE_ARRAY);
    Variant *arrays = given.items;
    if (port->is_open || given.count != ARRAYS || !godot_is_main_thread()) return;
    for (int which = 0; which < ARRAYS; which++)
        if (type_of(&arrays[which]) != ARRAY_TYPES[which]) return;
    for (int which = 0; which < ARRAYS; which++) {
        copy_variant(&port->held[which], &arrays[which]);
        port->arrays[which] = value_of(&port->held[which], ARRAY_TYPES[which]);
        for (int other = 0; other < which; other++)  // resizing one would free the other's items
            if (port->arrays[other] == port->arrays[which]) given.count = 0;
    }
    copy_variant(&port->refuse, call->arguments[1]);
    if (!given.count) return;
    lock();
    port->world = *(int64_t *)call->values[0], port->next = ports, ports = port;
    port->is_open = true;
    unlock();
}

static void set_velocity(void *self, const Call *call) {
    if (is_on_main_thread(self))
        queue_velocity(self, *(int64_t *)call->values[0], *(Vector2 *)call->values[1]);
}

static int64_t show_slide(Port *port, int64_t slot, Vector2 asked) {
    Span answers = table(port, kernels.node_answers);
    Span positions = array(port, POSITIONS), flags = array(port, FLAGS);
    if (!answers.count || !has(positions, slot) || !has(flags, slot)) return 0;
    const double *end = answers.items;
    Vector2 position = {(float)end[SLIDE_X], (float)end[SLIDE_Y]};
    Vector2 velocity = {(float)end[SLIDE_VELOCITY_X], (float)end[SLIDE_VELOCITY_Y]};
    ((Vector2 *)positions.items)[slot] = position;
    bool is_placed = place(array(port, ROUTED), array(port, INWARD), slot, position);
    ((int32_t *)flags.items)[slot] = (int32_t)end[SLIDE_FLAGS] | (is_placed ? SLID : 0);
    if (velocity.x != asked.x || velocity.y != asked.y) queue_velocity(port, slot, velocity);
    return is_placed ? 0 : NOT_PLACED;
}

static void slide(void *self, const Call *call) {
    Port *port = self;
    int64_t slot = *(int64_t *)call->values[0], outcome = 0;
    Span velocities = is_ready(port) ? array(port, VELOCITIES) : (Span){NULL, 0};
    if (has(velocities, slot)) {
        Vector2 velocity = ((Vector2 *)velocities.items)[slot];
        outcome = kernels.slide_node(port->state, slot, velocity.x, velocity.y, *(double *)call->values[1]);
        copy_answers(port, call->values[2]);
        if (outcome < 0) call_back(&port->refuse, -outcome, slot);
        outcome = outcome < 0 ? 0 : outcome | show_slide(port, slot, velocity);
    }
    return_int(call, outcome);
}

// Counts the numbers in an argument, or gives -1 if it has another type. Writes them if they fit.
static int64_t flatten(Variant *argument, double *numbers, int64_t room) {
    Type type = type_of(argument);
    if (type == TYPE_INT || type == TYPE_FLOAT) {
        void *value = value_of(argument, type);
        if (room > 0) *numbers = type == TYPE_INT ? (double)*(int64_t *)value : *(double *)value;
        return 1;
    }
    bool is_vectors = type == TYPE_VECTOR2 || type == TYPE_PACKED_VECTOR2_ARRAY;
    if (!is_vectors && type != TYPE_PACKED_INT32_ARRAY) return -1;
    void *value = value_of(argument, type);
    Span span = type == TYPE_VECTOR2 ? (Span){value, 1} : span_of(value, type);
    int64_t count = is_vectors ? 2 * span.count : span.count;
    for (int64_t index = 0; index < count && count <= room; index++)
        numbers[index] = is_vectors ? (double)((float *)span.items)[index] : ((int32_t *)span.items)[index];
    return count;
}

static int64_t flatten_all(const Call *call, double *numbers, int64_t room) {
    int64_t total = 0;
    for (int64_t index = 1; index < call->count; index++) {
        int64_t used = total < room ? total : room;
        int64_t count = flatten(call->arguments[index], numbers + used, room - used);
        if (count < 0 || (total += count) > MOST_NUMBERS) return -1;
    }
    return total;
}

static void ask(void *self, const Call *call) {
    Port *port = self;
    void *result = return_array(call, TYPE_PACKED_FLOAT64_ARRAY);
    if (!is_ready(port)) return;
    double few[FEW_NUMBERS], *numbers = few;
    int64_t count = flatten_all(call, few, FEW_NUMBERS), status = -MALFORMED;
    if (count > FEW_NUMBERS && (numbers = malloc((size_t)count * sizeof(double))))
        flatten_all(call, numbers, count);
    if (count >= 0 && numbers)
        status = kernels.ask_nodes(port->state, *(int64_t *)call->values[0], numbers, count);
    if (numbers != few) free(numbers);
    if (status < 0) call_back(&port->refuse, -status, -1);
    else copy_answers(port, result);
}

// Empties a table into a packet for the recorder, which takes it while the game goes on.
static void hand_over(Port *port, int64_t kind, int64_t row) {
    Span rows = table(port, row);
    int64_t size = rows.count * port->state[row + COLUMN_ITEM_SIZE];
    if (size && post_to_python(kind, port->world, rows.items, size)) port->state[row + COLUMN_COUNT] = 0;
}

static void step(void *self, const Call *call) {
    Port *port = self;
    int64_t ticks = *(int64_t *)call->values[0], status = STEP_IN_PYTHON;
    if (is_ready(port)) {
        Span targets = array(port, TARGETS), values = array(port, VALUES);
        status = kernels.step_nodes(port->state, targets.items, targets.count, values.items,
                                    values.count, ticks);
    }
    if (ticks > 0 && (status == STEPPED || status == FINISH_IN_PYTHON)) {
        hand_over(port, PACKET_JOURNAL, kernels.journal);
        if (++port->ticks % POSE_TICKS == 0) hand_over(port, PACKET_POSES, kernels.poses);
    }
    if (status < 0) call_back(&port->refuse, -status, -1);
    return_int(call, status < 0 ? STEP_IN_PYTHON : status);
}

static void show(void *self, const Call *call) {
    Port *port = self;
    void *result = return_array(call, TYPE_PACKED_INT32_ARRAY);
    if (!is_ready(port)) return;
    Span shown = table(port, kernels.shown);
    Span rest = resize(result, TYPE_PACKED_INT32_ARRAY, shown.count);
    Span positions = array(port, POSITIONS), velocities = array(port, VELOCITIES);
    Span rotations = array(port, ROTATIONS), flags = array(port, FLAGS);
    Span routed = array(port, ROUTED), inward = array(port, INWARD);
    int64_t count = 0;
    for (int64_t index = 0; index < rest.count; index++) {
        const Shown *row = (Shown *)shown.items + index;
        int32_t slot = row->slot;
        if (!has(positions, slot) || !has(velocities, slot) || !has(rotations, slot) || !has(flags, slot))
            continue;
        Vector2 *position = (Vector2 *)positions.items + slot;
        bool is_there = ((int32_t *)flags.items)[slot] & SLID && position->x == row->x && position->y == row->y;
        *position = (Vector2){row->x, row->y};
        ((Vector2 *)velocities.items)[slot] = (Vector2){row->velocity_x, row->velocity_y};
        ((int32_t *)flags.items)[slot] = row->flags;
        if (row->flags & TURNED) ((float *)rotations.items)[slot] = row->rotation;
        bool is_done = is_there || row->flags & CARRIED || place(routed, inward, slot, *position);
        if (!is_done || row->flags & (TURNED | RESTYLED)) ((int32_t *)rest.items)[count++] = slot;
    }
    resize(result, TYPE_PACKED_INT32_ARRAY, count);
}

static void changed(void *self, const Call *call) {
    Port *port = self;
    void *result = return_array(call, TYPE_PACKED_INT32_ARRAY);
    if (!is_ready(port)) return;
    Span shown = table(port, kernels.shown), slots = resize(result, TYPE_PACKED_INT32_ARRAY, shown.count);
    for (int64_t index = 0; index < slots.count; index++)
        ((int32_t *)slots.items)[index] = ((Shown *)shown.items)[index].slot;
}

static bool is_heard(Span nodes, double slot) {
    void *node = has(nodes, (int64_t)slot) ? node_in((Variant *)nodes.items + (int64_t)slot) : NULL;
    return node && has_hit_listener(node);
}

static void events(void *self, const Call *call) {
    Port *port = self;
    void *result = return_array(call, TYPE_PACKED_FLOAT64_ARRAY);
    if (!is_ready(port)) return;
    Span all = table(port, kernels.node_events), nodes = array(port, NODES);
    Span kept = resize(result, TYPE_PACKED_FLOAT64_ARRAY, all.count * EVENT_WIDTH);
    int64_t count = 0;
    for (int64_t at = 0; at < kept.count; at += EVENT_WIDTH) {
        const double *event = (double *)all.items + at;
        bool may_drop = all.count >= MANY_EVENTS && (int)event[EVENT_KIND] == HIT;
        if (may_drop && !is_heard(nodes, event[EVENT_BODY]) && !is_heard(nodes, event[EVENT_OTHER]))
            continue;
        memcpy((double *)kept.items + count, event, EVENT_WIDTH * sizeof(double));
        count += EVENT_WIDTH;
    }
    resize(result, TYPE_PACKED_FLOAT64_ARRAY, count);
}

// A Variant of zeros is null, so a port that was never opened is freed like any other.
static void *create(void) { return calloc(1, sizeof(Port)); }

static void destroy(void *self) {
    Port *port = self, **link = &ports;
    lock();
    while (*link && *link != port) link = &(*link)->next;
    if (*link) *link = port->next;
    unlock();
    for (int which = 0; which < ARRAYS; which++) destroy_variant(&port->held[which]);
    destroy_variant(&port->refuse);
    free(port);
}

static const Method METHODS[] = {
    {"open", open_port, {TYPE_INT, TYPE_CALLABLE, TYPE_ARRAY}},
    {"set_velocity", set_velocity, {TYPE_INT, TYPE_VECTOR2}},
    {"slide", slide, {TYPE_INT, TYPE_FLOAT, TYPE_PACKED_FLOAT64_ARRAY}},
    {"ask", ask, {TYPE_INT}},
    {"step", step, {TYPE_INT}},
    {"show", show, {TYPE_NIL}},
    {"changed", changed, {TYPE_NIL}},
    {"events", events, {TYPE_NIL}},
    {NULL, NULL, {TYPE_NIL}},
};
const Class PORT_CLASS = {"RectPhysPort", METHODS, create, destroy};
