"""What Python can ask of the kernels' entry points."""

# The questions of `ask`
POINT, SHAPE, RAY, CAST, TRIAL, TOUCHING, COMPARE, BLOCKERS = range(8)
# The jobs of `shape`
POLYGON, ROUTE, PROBE, TILES, LAND = range(5)
# The jobs of `upkeep`
SETTINGS, REGION, GROWN, RESTORED, CELLS = range(5)
# The jobs of `step`: whole ticks, or the phases of one that threads share
TICKS, BEGIN, SHARE, ABSORB, END = range(5)
