"""Narration: sentences written for the ear, the engines that speak them, and sound at an even loudness."""
