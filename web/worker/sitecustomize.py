"""Makes imports quicker. Python runs this as it starts, before Pyodide imports its own hundred modules."""

import gc
import zipimport
from functools import lru_cache

# Nearly all that is made before the first answer stays in use. `start.py` then enables collection again.
gc.disable()

# zipimport loads each module's code twice in a row, the first time only to learn its file's name.
zipimport._get_module_code = lru_cache(1)(zipimport._get_module_code)  # type: ignore[attr-defined]
