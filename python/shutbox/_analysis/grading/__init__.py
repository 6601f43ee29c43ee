"""Grading a class's bots, for `shutbox grade`.

| Module | Job |
|---|---|
| `files`, `download` | Listing a folder or a zip, and sorting its files into entries. |
| `unpacking` | Opening an entry's zips and notebooks, and finding its bot. |
| `confinement`, `run_confined` | Keeping an entry from everything but its own copy. |
| `one_entry`, `sampling` | Grading an entry exactly, or else by simulation. `results` is what comes of it. |
| `all_entries` | Having workers grade whatever is new. |
| `marks`, `comparison` | Keeping the results in a folder, and working out the shares and flags. |
| `page`, `advice` | What is handed back. |
"""
