"""The systems that Eisenstein (2009) compares with, and TextTiling.

Each is a linear segmenter, `split`, that `greedy.Greedy` applies from the top down.
"""
