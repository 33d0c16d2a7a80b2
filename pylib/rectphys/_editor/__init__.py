"""What the editor's tools ask of the engine. A game never imports these modules."""


def load_requests() -> None:
    from rectphys._editor import (  # noqa: F401
        exploration,
        jumps,
        level,
        parameters,
        play_test,
        scripted,
        simulation,
        tester_recordings,
        warnings,
    )
