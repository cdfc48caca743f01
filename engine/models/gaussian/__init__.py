"""LDA, QDA and naive Bayes: a Gaussian for each class, and Bayes' rule.

Read bayes_rule.py first: it is the algorithm. docs/maths-gaussian.md lists the other files.
"""
