"""What is saved, and how every released version of it opens again."""
