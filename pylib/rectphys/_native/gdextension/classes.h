// The two classes that the addon uses.
#pragma once

#include "godot.h"

extern const Class PYTHON_CLASS, PORT_CLASS;

// Whether Python waits for a packet, so that the main thread may use the worlds' memory.
bool python_is_idle(void);
