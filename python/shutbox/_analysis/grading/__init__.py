"""Grading a folder of bots, for `shutbox grade`.

`entries` finds them, and `folder` has workers run `one_entry` on each and then works out the shares. An entry
that cannot be graded exactly goes to `sampling`. `page` writes what is handed back.
"""
