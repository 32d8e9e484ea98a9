"""Sheets as matplotlib figures. Only this package imports matplotlib."""
