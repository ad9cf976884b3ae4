"""Forms read and check what was typed; they never save."""
