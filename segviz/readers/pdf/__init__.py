"""PDF with a text layer. `reader.read` lists the steps, and each has a module."""
