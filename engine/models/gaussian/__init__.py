"""LDA, QDA and naive Bayes: a Gaussian for each class, and Bayes' rule.

Read bayes_rule.py first: it is the algorithm. docs/gaussian.md has the conventions.
"""
