// Reaches Godot: Variants, arrays, nodes, and the classes that scripts see.
#include "godot.h"

#include <stddef.h>

#include "system.h"

enum { OPERATOR_MULTIPLY = 8, METHOD_NORMAL = 1, METHOD_VARARG = 16, NIL_IS_VARIANT = 1 << 17 };
// The hashes of methods' signatures, by which Godot keeps old extensions working.
static const int64_t SIZE = 3173160232, RESIZE = 848867239, SET_POSITION = 743155724,
                     SET_NOTIFY = 2586408642, HAS_NAME = 2619796661, NOTIFY = 4023243586;

typedef void (*Builtin)(void *base, const void *const *arguments, void *result, int count);

static struct {
    void (*string_name_new_with_latin1_chars)(StringName *, const char *, uint8_t);
    void (*string_new_with_utf8_chars)(void *, const char *);
    Type (*variant_get_type)(const Variant *);
    void (*variant_new_copy)(Variant *, const Variant *);
    void (*variant_destroy)(Variant *);
    void (*variant_construct)(Type, Variant *, const Variant *const *, int32_t, CallError *);
    void (*variant_call)(Variant *, StringName *, Variant *const *, int64_t, Variant *, CallError *);
    uint64_t (*variant_get_object_instance_id)(const Variant *);
    void *(*(*variant_get_ptr_internal_getter)(Type))(Variant *);
    void (*(*get_variant_from_type_constructor)(Type))(Variant *, void *);
    Builtin (*variant_get_ptr_builtin_method)(Type, StringName *, int64_t);
    void (*(*variant_get_ptr_operator_evaluator)(int, Type, Type))(const void *, const void *, void *);
    void *(*object_get_instance_from_id)(uint64_t);
    void *(*object_cast_to)(void *, void *);
    void (*object_set_instance)(void *, StringName *, void *);
    void (*object_method_bind_ptrcall)(void *, void *, const void *const *, void *);
    void *(*classdb_get_class_tag)(StringName *);
    void *(*classdb_get_method_bind)(StringName *, StringName *, int64_t);
    void *(*classdb_construct_object2)(StringName *);
    void (*classdb_register_extension_class5)(void *, StringName *, StringName *, ClassInfo *);
    void (*classdb_register_extension_class_method)(void *, StringName *, MethodInfo *);
} godot;

static struct {
    void *(*value)(Variant *);
    void *(*item)(void *, int64_t);
    Builtin size, resize;
} types[TYPE_COUNT];

static const char *const INDEXERS[TYPE_COUNT] = {
    [TYPE_ARRAY] = "array_operator_index_const",
    [TYPE_PACKED_BYTE_ARRAY] = "packed_byte_array_operator_index",
    [TYPE_PACKED_INT32_ARRAY] = "packed_int32_array_operator_index",
    [TYPE_PACKED_INT64_ARRAY] = "packed_int64_array_operator_index",
    [TYPE_PACKED_FLOAT32_ARRAY] = "packed_float32_array_operator_index",
    [TYPE_PACKED_FLOAT64_ARRAY] = "packed_float64_array_operator_index",
    [TYPE_PACKED_VECTOR2_ARRAY] = "packed_vector2_array_operator_index",
};

static void *own_library, *node_tag;
static void *set_position, *set_notify, *has_signal, *has_connections, *notification;
static void (*from_int)(Variant *, void *);
static void (*multiply)(const void *, const void *, void *);
static StringName hit_name, call_name;
static uintptr_t main_thread;

// Godot keeps such a name until it exits, so it need not be freed.
static StringName name_of(const char *text) {
    StringName name;
    godot.string_name_new_with_latin1_chars(&name, text, true);
    return name;
}

static void *method_of(const char *class, const char *method, int64_t hash) {
    StringName class_name = name_of(class), method_name = name_of(method);
    return godot.classdb_get_method_bind(&class_name, &method_name, hash);
}

#define FOUND(name) (godot.name = find(#name))

bool godot_open(void *(*find)(const char *), void *library) {
    if (!(FOUND(string_name_new_with_latin1_chars) && FOUND(string_new_with_utf8_chars) &&
          FOUND(variant_get_type) && FOUND(variant_new_copy) && FOUND(variant_destroy) &&
          FOUND(variant_construct) && FOUND(variant_call) &&
          FOUND(variant_get_object_instance_id) && FOUND(variant_get_ptr_internal_getter) &&
          FOUND(get_variant_from_type_constructor) && FOUND(variant_get_ptr_builtin_method) &&
          FOUND(variant_get_ptr_operator_evaluator) && FOUND(object_get_instance_from_id) &&
          FOUND(object_cast_to) && FOUND(object_set_instance) &&
          FOUND(object_method_bind_ptrcall) && FOUND(classdb_get_class_tag) &&
          FOUND(classdb_get_method_bind) && FOUND(classdb_construct_object2) &&
          FOUND(classdb_register_extension_class5) &&
          FOUND(classdb_register_extension_class_method)))
        return false;
    own_library = library;
    main_thread = this_thread();
    StringName size = name_of("size"), resize = name_of("resize"), node = name_of("Node2D");
    for (Type type = TYPE_BOOL; type < TYPE_COUNT; type++) {
        types[type].value = godot.variant_get_ptr_internal_getter(type);
        if (!INDEXERS[type]) continue;
        types[type].item = find(INDEXERS[type]);
        types[type].size = godot.variant_get_ptr_builtin_method(type, &size, SIZE);
        types[type].resize = godot.variant_get_ptr_builtin_method(type, &resize, RESIZE);
        if (!types[type].item || !types[type].size || !types[type].resize) return false;
    }
    from_int = godot.get_variant_from_type_constructor(TYPE_INT);
    multiply = godot.variant_get_ptr_operator_evaluator(OPERATOR_MULTIPLY, TYPE_TRANSFORM2D, TYPE_VECTOR2);
    hit_name = name_of("hit"), call_name = name_of("call");
    node_tag = godot.classdb_get_class_tag(&node);
    set_position = method_of("Node2D", "set_position", SET_POSITION);
    set_notify = method_of("CanvasItem", "set_notify_local_transform", SET_NOTIFY);
    has_signal = method_of("Object", "has_signal", HAS_NAME);
    has_connections = method_of("Object", "has_connections", HAS_NAME);
    notification = method_of("Object", "notification", NOTIFY);
    return multiply && node_tag && set_position && set_notify && has_signal && has_connections &&
           notification;
}

bool godot_is_main_thread(void) { return this_thread() == main_thread; }

// Every method comes through here, so none runs with an argument of the wrong type.
static void dispatch(void *userdata, void *self, Variant *const *arguments, int64_t count,
                     Variant *result, CallError *error) {
    const Method *method = userdata;
    Call call;
    call.arguments = arguments, call.count = count, call.result = result;
    for (int index = 0; method->types[index] != TYPE_NIL; index++) {
        Type type = method->types[index];
        if (index >= count) {
            *error = (CallError){CALL_ERROR_TOO_FEW_ARGUMENTS, 0, index + 1};
            return;
        }
        if (type_of(arguments[index]) != type) {
            *error = (CallError){CALL_ERROR_INVALID_ARGUMENT, index, (int32_t)type};
            return;
        }
        call.values[index] = value_of(arguments[index], type);
    }
    if (self) method->run(self, &call);
}

static void *create_instance(void *userdata, uint8_t notify) {
    const Class *class = userdata;
    StringName base = name_of("RefCounted"), name = name_of(class->name);
    void *object = godot.classdb_construct_object2(&base);
    godot.object_set_instance(object, &name, class->create());
    const void *postinitialize[] = {&(int64_t){0}, &(uint8_t){false}};
    if (notify) godot.object_method_bind_ptrcall(notification, object, postinitialize, NULL);
    return object;
}

static void free_instance(void *userdata, void *self) {
    if (self) ((const Class *)userdata)->destroy(self);
}

void godot_register(const Class *class) {
    StringName name = name_of(class->name), base = name_of("RefCounted"), no_name = {NULL};
    void *no_text = NULL;
    ClassInfo info = {.is_exposed = true, .create_instance_func = create_instance,
                      .free_instance_func = free_instance, .class_userdata = (void *)class};
    godot.classdb_register_extension_class5(own_library, &name, &base, &info);
    for (const Method *method = class->methods; method->name; method++) {
        StringName method_name = name_of(method->name);
        PropertyInfo result = {TYPE_NIL, &no_name, &no_name, 0, &no_text, NIL_IS_VARIANT};
        MethodInfo details = {.name = &method_name, .method_userdata = (void *)method,
                              .call_func = dispatch, .method_flags = METHOD_NORMAL | METHOD_VARARG,
                              .has_return_value = true, .return_value_info = &result};
        godot.classdb_register_extension_class_method(own_library, &name, &details);
    }
}

Type type_of(const Variant *variant) { return godot.variant_get_type(variant); }
void *value_of(Variant *variant, Type type) { return types[type].value(variant); }
void copy_variant(Variant *copy, const Variant *original) { godot.variant_new_copy(copy, original); }
void destroy_variant(Variant *variant) { godot.variant_destroy(variant); }
void return_int(const Call *call, int64_t value) { from_int(call->result, &value); }

void *return_array(const Call *call, Type type) {
    CallError error;
    godot.variant_construct(type, call->result, NULL, 0, &error);
    return value_of(call->result, type);
}

void return_text(const Call *call, const char *text) {
    // An empty String owns nothing, so a new one can take its place.
    godot.string_new_with_utf8_chars(return_array(call, TYPE_STRING), text);
}

void call_back(Variant *callable, int64_t first, int64_t second) {
    Variant values[2], result;
    CallError error;
    from_int(&values[0], &first), from_int(&values[1], &second);
    godot.variant_call(callable, &call_name, (Variant *[]){&values[0], &values[1]}, 2, &result, &error);
    destroy_variant(&result);
}

Span span_of(void *array, Type type) {
    int64_t count;
    types[type].size(array, NULL, &count, 0);
    return (Span){count ? types[type].item(array, 0) : NULL, count};
}

Span resize(void *array, Type type, int64_t count) {
    int64_t error;
    types[type].resize(array, (const void *[]){&count}, &error, 1);
    return error || !count ? (Span){NULL, 0} : (Span){types[type].item(array, 0), count};
}

void *node_in(const Variant *variant) {
    if (type_of(variant) != TYPE_OBJECT) return NULL;
    void *object = godot.object_get_instance_from_id(godot.variant_get_object_instance_id(variant));
    return object && godot.object_cast_to(object, node_tag) ? object : NULL;
}

bool has_hit_listener(void *node) {
    uint8_t found = false;
    const void *name[] = {&hit_name};
    godot.object_method_bind_ptrcall(has_signal, node, name, &found);
    if (found) godot.object_method_bind_ptrcall(has_connections, node, name, &found);
    return found;
}

Vector2 transformed(const void *transform, Vector2 point) {
    Vector2 result;
    multiply(transform, &point, &result);
    return result;
}

void move_quietly(void *node, Vector2 position) {
    godot.object_method_bind_ptrcall(set_notify, node, (const void *[]){&(uint8_t){false}}, NULL);
    godot.object_method_bind_ptrcall(set_position, node, (const void *[]){&position}, NULL);
    godot.object_method_bind_ptrcall(set_notify, node, (const void *[]){&(uint8_t){true}}, NULL);
}
