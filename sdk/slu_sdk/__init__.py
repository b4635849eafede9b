"""Understand spoken commands on a small device."""
