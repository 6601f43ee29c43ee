"""Builds the static site. `.ci/site` installs the tools and then runs this package."""

import sys
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path

# The toolchain has no engine built for this machine, which `shutbox/__init__.py` imports. So the package is
# registered without running that, and the build imports only modules that need no engine.
if find_spec("shutbox") is None:
    _spec = ModuleSpec("shutbox", None, is_package=True)
    _spec.submodule_search_locations = [str(Path(__file__).parents[2] / "python" / "shutbox")]
    sys.modules["shutbox"] = module_from_spec(_spec)
