"""The Lab."""

from support.study_browser import follow


def test_lab(visit):
    with visit("lab?seed=7") as screen:
        screen.sees("Choose what it should prefer.")
        screen.press("Highest tile")
        screen.sees("Costliest mistakes")
        screen.press("Why?")
        screen.sees("Better")
        screen.close_panel()
        for games in ("1 game", "100 games"):
            screen.press(games)
            screen.sees("Boxes shut")
        for query in (
            "strategy=prefer:safest,keep-1,spare-low&games=120&shut=9",
            "tiles=12&scoring=digits&strategy=prefer:most-tiles&games=10&shut=5",
            "games=30&mean=15",
            "games=%D1%8F",
        ):
            follow(screen.page, query)
            screen.read()
