"""Builds the static site. `.ci/site` installs the tools and then runs this package."""
