// The part of Godot's C interface that the extension uses, so that building it needs no Godot.
// tests/bridge/test_extension.py compares these layouts with the header that Godot writes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TYPE_NIL = 0,
    TYPE_BOOL = 1,
    TYPE_INT = 2,
    TYPE_FLOAT = 3,
    TYPE_STRING = 4,
    TYPE_VECTOR2 = 5,
    TYPE_TRANSFORM2D = 11,
    TYPE_OBJECT = 24,
    TYPE_CALLABLE = 25,
    TYPE_ARRAY = 28,
    TYPE_PACKED_BYTE_ARRAY = 29,
    TYPE_PACKED_INT32_ARRAY = 30,
    TYPE_PACKED_INT64_ARRAY = 31,
    TYPE_PACKED_FLOAT32_ARRAY = 32,
    TYPE_PACKED_FLOAT64_ARRAY = 33,
    TYPE_PACKED_VECTOR2_ARRAY = 35,
    TYPE_COUNT,
} Type;

// As a Godot of single precision has them. No other loads the extension.
typedef struct { uint64_t opaque[3]; } Variant;
typedef struct { float x, y; } Vector2;
typedef struct { void *opaque; } StringName;

enum { CALL_ERROR_INVALID_ARGUMENT = 2, CALL_ERROR_TOO_FEW_ARGUMENTS = 4 };
typedef struct { int32_t error, argument, expected; } CallError;

typedef struct {
    int32_t minimum_initialization_level;
    void *userdata;
    void (*initialize)(void *userdata, int32_t level);
    void (*deinitialize)(void *userdata, int32_t level);
} Initialization;

typedef struct {
    uint8_t is_virtual, is_abstract, is_exposed, is_runtime;
    void *unused_hooks[12];
    void *(*create_instance_func)(void *class_userdata, uint8_t notify);
    void (*free_instance_func)(void *class_userdata, void *instance);
    void *unused_virtuals[4];
    void *class_userdata;
} ClassInfo;

typedef struct {
    int32_t type;
    StringName *name, *class_name;
    uint32_t hint;
    void *hint_string;
    uint32_t usage;
} PropertyInfo;

typedef struct {
    StringName *name;
    void *method_userdata;
    void (*call_func)(void *, void *, Variant *const *, int64_t, Variant *, CallError *);
    void *ptrcall_func;
    uint32_t method_flags;
    uint8_t has_return_value;
    PropertyInfo *return_value_info;
    int32_t return_value_metadata;
    uint32_t argument_count;
    void *arguments_info, *arguments_metadata;
    uint32_t default_argument_count;
    void *default_arguments;
} MethodInfo;

// What follows is godot.c's.

// One call from a script. `values` are its first arguments, which have the method's types.
typedef struct {
    void *values[9];
    Variant *const *arguments;
    int64_t count;
    Variant *result;
} Call;

typedef struct {
    const char *name;
    void (*run)(void *self, const Call *call);
    Type types[10];  // up to the first TYPE_NIL
} Method;

typedef struct {
    const char *name;
    const Method *methods;  // up to one with no name
    void *(*create)(void);
    void (*destroy)(void *self);
} Class;

// A packed array, or an Array of Variants. It holds until the array is resized.
typedef struct { void *items; int64_t count; } Span;

bool godot_open(void *(*find)(const char *), void *library);
void godot_register(const Class *class);
bool godot_is_main_thread(void);

Type type_of(const Variant *variant);
void *value_of(Variant *variant, Type type);
void copy_variant(Variant *copy, const Variant *original);
void destroy_variant(Variant *variant);
void return_int(const Call *call, int64_t value);
void return_text(const Call *call, const char *text);
void call_back(Variant *callable, int64_t first, int64_t second);

Span span_of(void *array, Type type);
// Has no items if there is no memory for them.
Span resize(void *array, Type type, int64_t count);
// Makes the call's result a packed array, and returns that array.
void *return_array(const Call *call, Type type);

// The Node2D in a Variant, or null if it holds none or that was freed.
void *node_in(const Variant *variant);
bool has_hit_listener(void *node);
Vector2 transformed(const void *transform, Vector2 point);
// Sets a node's position without telling its script.
void move_quietly(void *node, Vector2 position);
