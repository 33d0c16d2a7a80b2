// What the extension shares with the engine's declarations. `tools/generate.py` writes it.
#pragma once

#include <stdint.h>

// generated: constants
enum {
    SLOT_SHIFT = 16,
    CARRIED = 16777216,
    TURNED = 33554432,
    RESTYLED = 67108864,
    NOT_PLACED = 2,
    MANY_EVENTS = 16,
    OTHER_THREAD = 14,
    SLIDE_X = 0,
    SLIDE_Y = 1,
    SLIDE_VELOCITY_X = 2,
    SLIDE_VELOCITY_Y = 3,
    SLIDE_FLAGS = 4,
    SLIDE_SECONDS = 5,
    SLIDE_TRAVEL_X = 6,
    SLIDE_TRAVEL_Y = 7,
    SLIDE_LAST_MOTION_X = 8,
    SLIDE_LAST_MOTION_Y = 9,
    SLIDE_PLATFORM_X = 10,
    SLIDE_PLATFORM_Y = 11,
    SLIDE_FLOOR_X = 12,
    SLIDE_FLOOR_Y = 13,
    SLIDE_WALL_X = 14,
    SLIDE_WALL_Y = 15,
    EVENT_KIND = 0,
    EVENT_BODY = 1,
    EVENT_OTHER = 2,
    EVENT_AGAINST = 3,
    EVENT_CELL_X = 4,
    EVENT_CELL_Y = 5,
    EVENT_NORMAL_X = 6,
    EVENT_NORMAL_Y = 7,
    EVENT_WIDTH = 8,
    STEPPED = 0,
    STEP_IN_PYTHON = 1,
    FINISH_IN_PYTHON = 2,
    SLID = 134217728,
    POSE_TICKS = 32,
    MALFORMED = 4,
    HIT = 0,
    OP_VELOCITY = 16,
    COLUMN_ADDRESS = 0,
    COLUMN_COUNT = 2,
    COLUMN_ITEM_SIZE = 3,
    PACKET_HELLO = 0,
    PACKET_PROGRESS = 1,
    PACKET_READY = 2,
    PACKET_BUSY = 3,
    PACKET_CALLS = 4,
    PACKET_REPLY = 5,
    PACKET_QUIT = 6,
    PACKET_OFFER = 7,
    PACKET_OUTPUT = 8,
    PACKET_JOURNAL = 9,
    PACKET_POSES = 10,
    PACKET_END = 11,
    PACKET_GARBAGE = 12,
};

typedef struct {
    int32_t slot;
    int32_t flags;
    float x;
    float y;
    float velocity_x;
    float velocity_y;
    float rotation;
} Shown;
// end generated
