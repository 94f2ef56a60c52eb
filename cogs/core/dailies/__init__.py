"""What all the dailies share."""
