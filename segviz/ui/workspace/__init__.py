"""The visitor's texts, settings and models, as every page offers them."""
