"""English words that turn up in texts on any subject, and so make poor labels."""

from functools import cache

from segviz.readers import as_document
from segviz.text.words import tokenize

# The most widely spread words of the topic corpora, less the stop words.
_WORDS = """
able according action add allow amount answer apply ask available bad based basic beginning
believe best better big bit bring call called came care case cases certain change changes clear
close come comes coming common complete completely complicated consider considered control course
data day days deal depends difference different difficult direction directly due early easily easy
effect end especially exactly example examples fact fall far feel figure final find fine following
force form found free full function further general generally given gives good great group guess
half hand happens hard help high higher hold home idea important include including increase
independent individual information instance interesting keep key kind know knowledge known large
late later left level life light likely line list little long longer look looking looks lost lot
low lower major making matter mean means mind minute minutes moment move moving name need needed
new nice non number numbers old order part particular parts people period person place play plus
point points position positive possible power pretty previous probably problem problems process
question questions range reach read real reason related remember rest result results right room
run saying second seen sense set short show side similar simple simply single situation size small
smaller sort space special specific standard start state states strong structure stuff sure system
table taken takes taking talk talking tell term terms test thing things think thinking third
thought time times today top total true try trying turn twenty type understand use used useful
using usually value various view want wanted way ways week whole won word words work working works
world write written year years zero
"""


@cache
def everyday_stems(language: str) -> frozenset[str]:
    """Return the stems of a language's everyday words. Only English has a list."""
    if language != "en":
        return frozenset()
    return frozenset(tokenize(as_document([_WORDS], "en")).vocabulary)
