"""Every setting, event, record and table of the engine, each declared once."""
