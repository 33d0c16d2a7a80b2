extends Area2D

signal hit(power)

var size := 3
var state := "idle"
var heard := []


func kill(how := "plain") -> void:
	heard.append(how)
