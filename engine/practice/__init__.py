"""Questions with fresh numbers: practice, progress, mock exams and homework.

`catalogue.KINDS[name].question(seed)` makes a question, and `question.mark(answers)` marks it.
"""
