"""What the tests of `shutbox review` share."""

GOOD, POOR = "5+3:8 12:3+9 2:2 3", "4+2:2+4 2+5:1+6 3+1"  # they score 23 and 32
ZOE = "Zo\u00eb M\u00fcller"
CLASS = f"Name,Game\n{ZOE},{GOOD}\nBen,{POOR}\n"


def scores(found):
    return [(turn["name"], turn["score"]) for turn in found["turns"]]
