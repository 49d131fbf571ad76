"""The live pages: the playground and Compare."""
