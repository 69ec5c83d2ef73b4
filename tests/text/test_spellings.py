import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from segviz.text.spellings import number_spellings


@given(st.lists(st.text("ab😀", min_size=1, max_size=4), max_size=200))
def test_spellings_are_numbered_as_a_list_would(words):
    codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
    edges = np.cumsum([0, *map(len, words)])
    ids, firsts = number_spellings(codes, edges[:-1], edges[1:])
    distinct = sorted(set(words), key=words.index)
    assert ids.tolist() == [distinct.index(word) for word in words]
    assert firsts.tolist() == [words.index(word) for word in distinct]
