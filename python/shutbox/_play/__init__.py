"""What a player sees and does, for any front end. Start at `session.py`.

An *action* is what a player asks for. A *view* is all that is on screen for one *viewer* once play has come
to rest. A *scene* is one event on the way there, such as a roll, for the front end to animate. A
*contestant* keeps one index for a whole match; their *seat* is their place in the order of one round.
"""
