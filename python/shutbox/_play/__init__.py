"""What a player sees and does, for any front end: views, scenes, words, hints and the coach."""
