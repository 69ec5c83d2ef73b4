"""Finding phrases in a text, and sections that are like one another."""
