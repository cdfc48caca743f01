"""The kinds of question, a file for each topic or family. `catalogue` lists the files."""
