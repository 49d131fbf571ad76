"""The Barron page. `page` is the way in; each view has a module."""
