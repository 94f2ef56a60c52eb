"""The path of a move: locks, AI turns, drawing, deadlines and recovery."""
