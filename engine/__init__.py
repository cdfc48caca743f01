"""The mathematics of Boundary Lab: numpy only, never Qt."""
