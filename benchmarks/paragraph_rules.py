"""Plain rules for paragraph breaks, which a trained model has to beat."""

from segviz.core.document import Document
from segviz.paragraphs.features.dialogue import contexts
from segviz.paragraphs.passage import split_passages


def every_sentence(document: Document) -> list[int]:
    return list(range(1, len(document.sentences) + 1))


def quotation_rule(document: Document) -> list[int]:
    """Break wherever a sentence opens or ends a quotation, except after a tag like "he said"."""
    kinds = [kind for passage in split_passages(document) for kind in contexts(passage)]
    joined = ("narration", "within speech", "tag to speech")
    return [*(gap for gap, kind in enumerate(kinds) if kind not in joined), len(kinds)]
