"""A student's own ring, stack or queue: what is asked of it, and how a game runs on it."""

from kibitz.structures.own.stand_in import AnyClass, OwnClass, queue_class, ring_class, stack_class

__all__ = ["AnyClass", "OwnClass", "queue_class", "ring_class", "stack_class"]
