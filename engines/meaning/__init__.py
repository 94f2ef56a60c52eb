"""What words mean: the lexicon, and the listener that predicts guesses."""
