from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz import CircularDoublyLinkedList

READS = {
    "first": lambda model: model[0],
    "last": lambda model: model[-1],
    "remove_first": deque.popleft,
    "remove_last": deque.pop,
}
ADDS = {"add_first": deque.appendleft, "add_last": deque.append}


def check_links(ring):
    """Both directions make one loop of `size()` nodes, so there is no sentinel."""
    node = ring._last
    for _ in range(ring.size()):
        assert node.next.previous is node
        node = node.next
    assert node is ring._last
    assert (node is None) == ring.is_empty()


@given(st.lists(st.sampled_from([*READS, *ADDS, *ADDS, "rotate", "reverse"]), max_size=80))
def test_agrees_with_a_deque_under_any_operations(operations):
    ring, model, is_forward = CircularDoublyLinkedList(), deque(), True
    for element, name in enumerate(operations):
        method = getattr(ring, name)
        if name in ADDS:
            method(element)
            ADDS[name](model, element)
        elif name in READS and model:
            assert method() == READS[name](model)
        elif name in READS:
            with pytest.raises(IndexError, match="empty"):
                method()
        elif name == "rotate":
            method()
            model.rotate(-1 if is_forward else 1)
        else:
            method()
            is_forward = not is_forward
        assert list(ring) == list(model)
        assert ring.size() == len(ring) == len(model)
        assert ring.is_forward is is_forward
        check_links(ring)


def test_reversing_moves_no_element():
    ring = CircularDoublyLinkedList("abcd")
    ring.reverse()
    assert repr(ring) == "CircularDoublyLinkedList(['a', 'b', 'c', 'd'], backward)"
    ring.rotate()
    assert list(ring) == list("dabc")


def test_keeps_one_reference_and_that_to_the_last_node():
    ring = CircularDoublyLinkedList("abc")
    nodes = [value for value in vars(ring).values() if hasattr(value, "element")]
    assert [node.element for node in nodes] == ["c"]


def test_every_change_goes_through_the_two_private_methods():
    calls = []

    class Watched(CircularDoublyLinkedList):
        def _add_between(self, *arguments):
            calls.append("add")
            super()._add_between(*arguments)

        def _remove(self, node):
            calls.append("remove")
            return super()._remove(node)

    ring = Watched()
    ring.add_last(1)
    ring.add_first(2)
    assert (ring.remove_last(), ring.remove_first()) == (1, 2)
    assert calls == ["add", "add", "remove", "remove"]


def test_holds_any_element_and_takes_a_type_argument():
    ring = CircularDoublyLinkedList[int | None]([None, 0])
    assert (ring.first(), ring.last()) == (None, 0)
