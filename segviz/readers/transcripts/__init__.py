"""Speech with times or speakers: one file a format, and the rules that they share."""
