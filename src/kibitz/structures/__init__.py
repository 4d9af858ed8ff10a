"""The three data structures that the games run on."""

from kibitz.structures.queue import Queue
from kibitz.structures.ring import CircularDoublyLinkedList
from kibitz.structures.stack import Stack

__all__ = ["CircularDoublyLinkedList", "Queue", "Stack"]
