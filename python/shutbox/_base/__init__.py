"""What every layer shares: errors, checks of arguments, words, and reading and writing files."""
