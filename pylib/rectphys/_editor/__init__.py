"""What the editor's tools ask of the engine. A game never imports these modules."""


def load_requests() -> None:
    from rectphys._editor import jumps, level, parameters, play_test, simulation, warnings  # noqa: F401
