"""The perceptron and the support vector machine: classifiers that give a score, not a probability.

Read perceptron.py and svm.py first: they are the algorithms. docs/margins.md has the conventions.
"""
