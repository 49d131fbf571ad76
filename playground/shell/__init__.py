"""What every page has: the menu, the address, notices and served scripts."""
