"""What every part shares: the document, the segmentation and its edits. No I/O, and no numba."""
