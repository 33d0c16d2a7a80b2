extends RefCounted
## A batch of slots whose bodies are to go.

var slots := PackedInt32Array()


## Empties the batch, and returns its request's name and arguments.
func take() -> Array:
	var call := ["remove_all", slots]
	slots = PackedInt32Array()
	return call
