"""What linear models and networks share. Read gradient_descent.py first: it is the algorithm."""
