"""The window: it shows what `core` computes, and turns gestures into edits."""
