"""One file a lesson: its words, its numbers and its picture."""
