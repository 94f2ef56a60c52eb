"""Tables: who sits where, the path of a move, and storage. The same for every game."""
