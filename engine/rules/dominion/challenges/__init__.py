"""Challenges: issuing them, binding them, answering them, and the battles that follow."""
