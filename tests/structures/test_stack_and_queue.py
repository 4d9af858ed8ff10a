import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz import Queue, Stack


@given(st.lists(st.integers()))
def test_a_stack_gives_back_the_last_in_first(elements):
    stack = Stack()
    for element in elements:
        stack.push(element)
        assert stack.peek() == element
    assert (list(stack), len(stack)) == (elements, len(elements))
    assert [stack.pop() for _ in elements] == elements[::-1]
    assert stack.is_empty()


@given(st.lists(st.integers()))
def test_a_queue_gives_back_the_first_in_first(elements):
    queue = Queue()
    for element in elements:
        queue.enqueue(element)
    assert (list(queue), len(queue)) == (elements, len(elements))
    assert [queue.dequeue() for _ in elements] == elements
    assert queue.is_empty()


@pytest.mark.parametrize("read", [Stack().pop, Stack().peek, Queue().dequeue])
def test_reading_when_empty_is_an_index_error(read):
    with pytest.raises(IndexError, match="is empty"):
        read()


def test_they_do_not_share_the_list_that_they_start_from():
    elements = [1, 2]
    stack, queue = Stack(elements), Queue(elements)
    elements.clear()
    assert (repr(stack), repr(queue)) == ("Stack([1, 2])", "Queue([1, 2])")
