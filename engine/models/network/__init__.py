"""Neural networks, trained one step at a time.

Read backpropagation.py first: it is the algorithm. docs/networks.md lists the other files.
"""
