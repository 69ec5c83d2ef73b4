"""What is read from a result: its outline, keywords and evidence."""
