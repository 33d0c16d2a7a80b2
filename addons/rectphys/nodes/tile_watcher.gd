extends "../sync/tile_watcher.gd"
## Extend this in a TileMapLayer's own script, to spare its RectWorld from comparing all of that
## layer's cells on every tick. A layer that has no script needs nothing.
