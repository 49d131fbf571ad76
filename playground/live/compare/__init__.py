"""The live core of the Compare page."""
