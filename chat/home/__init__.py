"""The admin's home page and menu."""
