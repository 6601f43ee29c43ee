"""What changes as people play: games, players and matches."""
