"""Ghost: its rules, its dictionary and its AI players."""
