"""The learned boundary-cue score: how much a sentence looks like the start of a topic.

It is the idea of Shi et al. (2007), a learned score on boundary features, as one more term in
Eisenstein's search. It is supervised; docs/topics.md has its model card.
"""
