// The two classes that the addon uses.
#pragma once

#include "godot.h"

extern const Class PYTHON_CLASS, PORT_CLASS;

// Whether Python owes no reply, so that the main thread may use the worlds' memory.
bool python_is_idle(void);
// Sends a packet about a world that gets no reply.
bool post_to_python(int64_t kind, int64_t world, const void *data, int64_t size);
