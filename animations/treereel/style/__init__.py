"""Themes, fonts, languages and number formats."""
