"""The renderer and the trainer. Play never imports this package; the demo uses the renderer."""
