class_name RectHit
extends RectOverlap
## The first thing in the way of a ray, a shape cast or a trial move.

## Where the ray or the shape stops, in the world's space.
var position: Vector2
## The normal of the surface, which points back toward what was cast.
var normal: Vector2
## How much of the way it got, from 0 to 1.
var fraction: float
