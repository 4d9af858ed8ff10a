"""Ninety-Nine in rooms: made over HTTP, and played over a socket."""
