"""Connections: its puzzles, its rules and its solvers."""
