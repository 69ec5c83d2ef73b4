"""The lessons, in order, by their names in the URL. tests/learn checks what they claim."""

from segviz.learn.lessons import (
    cohesion,
    decoding,
    features,
    gamma,
    loop,
    paragraphs,
    prior,
    score,
    search,
    story,
    training,
)

LESSONS = {
    "story": story.LESSON,
    "cohesion": cohesion.LESSON,
    "score": score.LESSON,
    "prior": prior.LESSON,
    "search": search.LESSON,
    "gamma": gamma.LESSON,
    "loop": loop.LESSON,
    "paragraphs": paragraphs.LESSON,
    "features": features.LESSON,
    "decoding": decoding.LESSON,
    "training": training.LESSON,
}
