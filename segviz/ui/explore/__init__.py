"""What Explore has around the viewer."""
