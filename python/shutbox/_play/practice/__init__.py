"""Practice: questions from the player's own mistakes, and from a course of steps.

`progress` is what the save keeps, `course` has the steps, and `quiz` picks the next question from the two.
`view` words it, and `answer` is the handler.
"""
