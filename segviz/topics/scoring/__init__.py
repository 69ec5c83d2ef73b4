"""What a segment scores: its words, its length, and any further terms."""
