from hypothesis import given, settings
from hypothesis import strategies as st

from citeweave.core import text


@settings(max_examples=20)
@given(st.tuples(*(st.from_regex(british) for british, _ in text._AMERICAN)))
def test_the_quick_search_for_british_spelling_misses_no_rule(examples):
    for word in text.content_words(" ".join(examples)):
        spelling = word
        for british, american in text._AMERICAN:
            spelling = british.sub(american, spelling)
        assert text.search_words(word) == [spelling]
