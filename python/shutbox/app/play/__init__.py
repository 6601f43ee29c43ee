"""The Play page. Its game is in `shutbox._play.solo`, and is drawn by `board/solo`."""
