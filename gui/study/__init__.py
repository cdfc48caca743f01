"""Practice, mock exams and homework in the window."""
