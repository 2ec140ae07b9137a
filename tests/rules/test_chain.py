import copy

from hypothesis import given
from hypothesis import strategies as st

from rules.chain import Chain, shared

ITEMS = st.lists(st.integers(0, 2), max_size=40).map(tuple)


@given(ITEMS, ITEMS, st.slices(45))
def test_it_behaves_as_a_tuple(items, more, part):
    chain = Chain() + items
    assert (chain, chain[part], chain + more, hash(chain)) == (items, items[part], items + more, hash(items))
    assert [chain[n] for n in range(-len(items), len(items))] == [*items, *items]
    assert copy.deepcopy(chain) == chain
    assert shared(chain, chain[part] + more) == shared(items, items[part] + more)


def test_what_two_chains_share_is_not_looked_at():
    long, looked_at = Chain() + range(50_000), []
    assert shared(long, long[:-2].plus(7), lambda a, b: looked_at.append(a)) == 49_998
    assert looked_at == [49_998]
