// Where Godot enters the extension. It holds no physics and no rule: see docs/bridge.md.
#include <stddef.h>

#include "classes.h"
#include "system.h"

enum { SCENE_LEVEL = 2 };

static void initialize(void *userdata, int32_t level) {
    (void)userdata;
    if (level != SCENE_LEVEL) return;
    godot_register(&PYTHON_CLASS);
    godot_register(&PORT_CLASS);
}

// The addon has ended Python by then, and Godot unregisters the classes.
static void deinitialize(void *userdata, int32_t level) { (void)userdata, (void)level; }

EXPORT uint8_t rectphys_enter(void *(*find)(const char *), void *library, Initialization *init) {
    *init = (Initialization){SCENE_LEVEL, NULL, initialize, deinitialize};
    return godot_open(find, library);
}
