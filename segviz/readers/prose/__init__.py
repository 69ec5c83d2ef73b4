"""Documents: one file a format, and the layout rules that they share."""
