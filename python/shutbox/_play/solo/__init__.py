"""The Play page. The browser keeps the save and sends it with each action. Start at `step.py`."""
