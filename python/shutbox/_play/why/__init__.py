"""Why? Why one choice is better than another: the next rolls after each, and one sentence.

A view that calls a choice better holds a `why_question`, and `whyButton` in `board/panels/why.js` asks it.
Where there is nothing to tap, as on paper, `reason(compare(...))` is the sentence alone.
"""
