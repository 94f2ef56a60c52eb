"""The Connections solver. It sees the sixteen tiles and the feedback, and nothing else."""
