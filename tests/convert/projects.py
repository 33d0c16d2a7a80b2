from rectphys._convert.plan import make_plan


def plan_of(classes, folder, **files):
    """The new text of each file, and the report. `a_gd` is the file a.gd."""
    (folder / "project.godot").write_text("config_version=5\n")
    for name, text in files.items():
        (folder / ".".join(name.rsplit("_", 1))).write_text(text)
    plan = make_plan(folder, classes)
    return {path.name: text.decode() for path, text in plan.files.items()}, plan.report
