"""The answers of the Odds page, a module for each question. `app/study` draws them. Start at `questions`."""
