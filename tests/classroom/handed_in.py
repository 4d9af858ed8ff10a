"""Right answers to the exercises, with the required methods and no more; and ways to spoil them."""

RING = """\
class Node:
    def __init__(self, element):
        self.element = element
        self.next = self
        self.prev = self


class Ring:
    def __init__(self):
        self.tail = None
        self.count = 0
        self.forward = True

    def size(self):
        return self.count

    def is_empty(self):
        return self.count == 0

    def first(self):
        return self.tail.next.element if self.tail else None

    def last(self):
        return self.tail.element if self.tail else None

    def add_first(self, element):
        node = Node(element)
        if self.tail is None:
            self.tail = node
        else:
            node.prev = self.tail
            node.next = self.tail.next
            self.tail.next.prev = node
            self.tail.next = node
        self.count += 1

    def add_last(self, element):
        self.add_first(element)
        self.tail = self.tail.next

    def remove_first(self):
        return self.unlink(self.tail.next) if self.tail else None

    def remove_last(self):
        return self.unlink(self.tail) if self.tail else None

    def unlink(self, node):
        node.prev.next = node.next
        node.next.prev = node.prev
        self.count -= 1
        if self.count == 0:
            self.tail = None
        elif node is self.tail:
            self.tail = node.prev
        return node.element

    def rotate(self):
        if self.tail:
            self.tail = self.tail.next if self.forward else self.tail.prev

    def reverse(self):
        self.forward = not self.forward
"""
STACK = """\
class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def peek(self):
        return self.items[-1]
"""
QUEUE = """\
class Node:
    def __init__(self, item):
        self.item = item
        self.next = None


class Queue:
    def __init__(self):
        self.head = self.tail = None

    def enqueue(self, item):
        node = Node(item)
        if self.tail is None:
            self.head = node
        else:
            self.tail.next = node
        self.tail = node

    def dequeue(self):
        if self.head is None:
            raise IndexError("empty")
        node = self.head
        self.head = node.next
        if self.head is None:
            self.tail = None
        return node.item
"""
SOURCES = {"ring": RING, "stack": STACK, "queue": QUEUE}


def changed(source, *old_and_new):
    for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def class_of(kind, *old_and_new):
    names = {"__name__": "student"}
    exec(changed(SOURCES[kind], *old_and_new), names)
    return names[kind.title()]


def hand_in(folder, kind, *old_and_new, name=None):
    """Write the file, and return it as FILE:CLASS."""
    file = folder / (name or f"my_{kind}.py")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(changed(SOURCES[kind], *old_and_new), encoding="utf-8")
    return f"{file}:{kind.title()}"
