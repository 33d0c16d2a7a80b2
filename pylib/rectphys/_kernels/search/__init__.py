"""Searches the states that a hero can reach.

A leader is a copy of the world that never runs. It holds the kept states, as differences from
itself, and the table of what has been seen. Workers are copies that run. For each batch of jobs
they read the leader and write only their own `yields`, which the leader then takes in by the order
of the jobs. So the result is the same with any number of workers.
"""
