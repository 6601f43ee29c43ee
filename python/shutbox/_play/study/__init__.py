"""The Adviser and Practice, and the links and rules form that every study page shares."""
