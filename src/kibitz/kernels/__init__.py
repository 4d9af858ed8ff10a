"""The compiled code. It works on packed numbers, and is tested against the readable engine."""
