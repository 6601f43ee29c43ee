"""Running bots, and other work, in processes of their own.

| Module | Job |
|---|---|
| `program` | What to run for a bot, and how. |
| `bot` | The player that passes each question to a process, in the JSON of `protocol`. |
| `python_bot` | The other end, for a Python player. A user's command is its own other end. |
| `workers` | A pool of processes for any Python job. |
| `python_process` | What those two share in starting another Python. |
| `child`, `pipes` | Exchanging lines with one process, within a time limit, for `bot` and `workers`. |
| `process_group`, `supervisor` | The only code that starts a process, or ends one and all that it started. |
"""
